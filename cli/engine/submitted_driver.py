"""As spark_driver, under the user's own spark-submit: requests and replies go over the socket that the argument names."""

from __future__ import annotations

import json
import socket
import sys
import traceback

from pyspark.sql import SparkSession
from spark_driver import HANDLERS, Json, as_text


def create_view(spark: SparkSession, request: Json) -> None:
    """Sends the rows to the executors, which cannot read a file on this machine."""
    schema = spark.createDataFrame([], request["schema"]).schema
    lines = spark.sparkContext.parallelize([json.dumps(row) for row in request["rows"]], 1)
    text = spark.read.schema(as_text(schema, request.get("binaryAs") == "base64")).option("mode", "FAILFAST").json(lines)
    cells = [text["`" + f.name.replace("`", "``") + "`"].cast(f.dataType).alias(f.name) for f in schema.fields]
    text.select(*cells).createOrReplaceTempView(request["name"])


def main() -> None:
    handlers = {**HANDLERS, "view": create_view}
    spark = SparkSession.builder.appName("tablewright verify").getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(sys.argv[1])
        for line in connection.makefile(encoding="utf-8"):
            request = json.loads(line)
            try:
                reply = {"value": handlers[request["kind"]](spark, request)}
            except (Exception, SystemExit) as error:
                reply = {"error": "".join(traceback.format_exception_only(type(error), error))}
            connection.sendall(json.dumps(reply).encode() + b"\n")
    spark.stop()


if __name__ == "__main__":
    main()
