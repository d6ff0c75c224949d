"""What Hudi Streamer does with its emitted files, by the classes of the Spark bundle that it would call itself."""

import json
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import StructType


def hudi_properties(spark: SparkSession, text: str) -> dict[str, str]:
    jvm: Any = spark._jvm
    reader = jvm.org.apache.hudi.common.config.DFSPropertiesConfiguration()
    reader.addPropsFromStream(jvm.java.io.BufferedReader(jvm.java.io.StringReader(text)), None)
    return dict(reader.getProps())


def java_properties(spark: SparkSession, text: str) -> dict[str, str]:
    jvm: Any = spark._jvm
    properties = jvm.java.util.Properties()
    properties.load(jvm.java.io.ByteArrayInputStream(text.encode()))
    return dict(properties)


def avro(spark: SparkSession, text: str) -> Any:
    jvm: Any = spark._jvm
    return jvm.org.apache.avro.Schema.Parser().parse(text)


def spark_type(spark: SparkSession, schema: str) -> Any:
    jvm: Any = spark._jvm
    return jvm.org.apache.hudi.AvroConversionUtils.convertAvroSchemaToStructType(avro(spark, schema))


def as_hudi_writes(spark: SparkSession, schema: str, table: str) -> Any:
    """The schema that Hudi's Spark writer derives for the same columns."""
    jvm: Any = spark._jvm
    convert = jvm.org.apache.hudi.AvroConversionUtils.convertStructTypeToAvroSchema
    return json.loads(convert(spark_type(spark, schema), f"{table}_record", f"hoodie.{table}").toString())


def transformed(spark: SparkSession, properties: dict[str, str], schema: str, lines: list[str]) -> DataFrame:
    """Reads the lines as Streamer's JSON or CSV source does, and runs the transformer's SQL on them."""
    prefix = "hoodie.streamer.csv."
    options = {key.removeprefix(prefix): value for key, value in properties.items() if key.startswith(prefix)}
    reader = spark.read.schema(StructType.fromJson(json.loads(spark_type(spark, schema).json()))).options(**options)
    texts = spark.sparkContext.parallelize(lines, 1)
    (reader.csv(texts) if options else reader.json(texts)).createOrReplaceTempView("streamer_input")
    return spark.sql(properties["hoodie.streamer.transformer.sql"].replace("<SRC>", "streamer_input"))
