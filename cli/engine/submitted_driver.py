"""As spark_driver, under the user's own spark-submit: requests and replies go over the socket that the argument names."""

from __future__ import annotations

import json
import socket
import sys

from pyspark.sql import SparkSession
from spark_driver import HANDLERS, Json, answer, view_from_json


def create_view(spark: SparkSession, request: Json) -> None:
    """Sends the rows to the executors, which cannot read a file on this machine."""
    view_from_json(spark, request, spark.sparkContext.parallelize([json.dumps(row) for row in request["rows"]], 1))


def main() -> None:
    handlers = {**HANDLERS, "view": create_view}
    spark = SparkSession.builder.appName("tablewright verify").getOrCreate()
    spark.sparkContext.setLogLevel("ERROR")
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(sys.argv[1])
        for line in connection.makefile(encoding="utf-8"):
            connection.sendall(answer(spark, handlers, line).encode() + b"\n")
    spark.stop()


if __name__ == "__main__":
    main()
