"""Holds one Spark session and answers requests: a JSON line in on standard input, a JSON line out on descriptor 3."""

from __future__ import annotations

import contextlib
import io
import json
import os
import re
import sys
import tempfile
import traceback
from typing import Any, Callable, Dict

from pyspark import SparkConf
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.types import ArrayType, BinaryType, DataType, MapType, StringType, StructField, StructType

Json = Any
Handlers = Dict[str, Callable[[SparkSession, Json], Json]]

TOKENS = re.compile(r"""--[^\n]*|/\*.*?\*/|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`|.""", re.S)


def as_text(kind: DataType, keep_binary: bool = False) -> DataType:
    """The same shape, with a string in place of every scalar. Spark reads binary from JSON as Base64."""
    if isinstance(kind, StructType):
        return StructType([StructField(field.name, as_text(field.dataType, keep_binary)) for field in kind.fields])
    if isinstance(kind, ArrayType):
        return ArrayType(as_text(kind.elementType, keep_binary))
    if isinstance(kind, MapType):
        return MapType(StringType(), as_text(kind.valueType, keep_binary))
    return kind if keep_binary and isinstance(kind, BinaryType) else StringType()


def collect(frame: DataFrame) -> Json:
    fields = frame.schema.fields
    columns = [{"name": f.name, "type": f.dataType.simpleString(), "nullable": f.nullable} for f in fields]
    if not fields:
        return {"columns": [], "rows": []}
    cells: list[Column] = [F.col(f"c{at}").cast(as_text(f.dataType)).alias(f.name) for at, f in enumerate(fields)]
    numbered = frame.toDF(*[f"c{at}" for at in range(len(fields))])
    lines = numbered.select(F.to_json(F.struct(*cells), {"ignoreNullFields": "false"})).collect()
    return {"columns": columns, "rows": [json.loads(line[0]) for line in lines]}


def split_statements(script: str) -> list[str]:
    statements = [""]
    for token in TOKENS.findall(script):
        if token == ";":
            statements.append("")
        elif not token.startswith("--"):
            statements[-1] += token
    return [statement.strip() for statement in statements if statement.strip()]


def run_sql(spark: SparkSession, request: Json) -> Json:
    return collect(spark.sql(request["text"]))


def run_script(spark: SparkSession, request: Json) -> Json:
    results = []
    for statement in split_statements(request["text"]):
        frame = spark.sql(statement)
        if re.match(r"(?i)select|with|show|call", statement):
            results.append(collect(frame))
    return results


def run_python(spark: SparkSession, request: Json) -> Json:
    scope: dict[str, Any] = {"__name__": "__main__", "spark": spark, "collect": collect, "input": request.get("input")}
    saved_argv, saved_environment = sys.argv, dict(os.environ)
    sys.argv = ["job.py", *request.get("args", [])]
    os.environ.update(request.get("env", {}))
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            exec(compile(request["code"], "job.py", "exec", dont_inherit=True), scope)
    except SystemExit as stop:
        if stop.code:
            raise
    finally:
        sys.argv = saved_argv
        os.environ.clear()
        os.environ.update(saved_environment)
    return {"printed": printed.getvalue(), "result": scope.get("result")}


def view_from_json(spark: SparkSession, request: Json, source: Any) -> None:
    """The source is a file's address, or an RDD of lines."""
    schema = spark.createDataFrame([], request["schema"]).schema
    written = as_text(schema, request.get("binaryAs") == "base64")
    text = spark.read.schema(written).option("mode", "FAILFAST").json(source)
    cells = [text["`" + f.name.replace("`", "``") + "`"].cast(f.dataType).alias(f.name) for f in schema.fields]
    text.select(*cells).createOrReplaceTempView(request["name"])


def create_view(spark: SparkSession, request: Json) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".json", dir=".", delete=False) as file:
        file.writelines(json.dumps(row) + "\n" for row in request["rows"])
    view_from_json(spark, request, "file://" + os.path.abspath(file.name))


HANDLERS: Handlers = {
    "sql": run_sql,
    "script": run_script,
    "python": run_python,
    "view": create_view,
}


def answer(spark: SparkSession, handlers: Handlers, line: str) -> str:
    request = json.loads(line)
    try:
        return json.dumps({"value": handlers[request["kind"]](spark, request)})
    except (Exception, SystemExit) as error:
        return json.dumps({"error": "".join(traceback.format_exception_only(type(error), error))})


def main() -> None:
    replies = os.fdopen(3, "w")
    os.set_inheritable(3, False)
    settings = SparkConf(loadDefaults=False).setAll(json.loads(sys.argv[1]).items())
    spark = SparkSession.builder.config(conf=settings).getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    for line in sys.stdin:
        print(answer(spark, HANDLERS, line), file=replies, flush=True)
    spark.stop()


if __name__ == "__main__":
    main()
