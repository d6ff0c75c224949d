import { startSpark } from '../../cli/engine/spark-session';
import type { SparkVersion } from '../../lib/hudi/releases';
import { FAILS, isExpression, queryFor, type Answer, type Question } from '../../lib/sql/answers/answer';
import { SAMPLE_COLUMNS, SAMPLE_TEXT } from '../../lib/sql/answers/sample';

/** The sample is checkpointed, so that Spark plans and generates code as it would over a table. */
const SET_UP = `
from functools import reduce

import py4j
from pyspark.sql import DataFrame, functions as F

spark.sparkContext.setLogLevel("OFF")
sample = spark.table("sample").withColumn("id", F.coalesce("id", F.lit(0))).coalesce(1).localCheckpoint()
sample.createOrReplaceTempView("source")
# With a partition for each row, one row can fail and the others still answer.
rows = [sample.where(f"id = {row + 1}") for row in range(sample.count())]
reduce(DataFrame.union, rows).localCheckpoint().createOrReplaceTempView("apart")
# PySpark would make many trips to the JVM to dress up each error.
py4j.java_gateway.get_return_value = py4j.protocol.get_return_value
`;

const ASK = `
import json, re
from typing import Any, Optional

from py4j.protocol import Py4JJavaError

session = spark._jsparkSession
as_text = spark._jvm.org.apache.spark.sql.Encoders.STRING()
join = spark._jvm.java.lang.String.join


def type_text(kind: Any, scalar: Optional[str] = None) -> str:
    """As Spark prints it, or the same shape with one scalar type throughout and its names quoted."""
    if isinstance(kind, str):
        return scalar or {"integer": "int", "long": "bigint", "short": "smallint", "byte": "tinyint"}.get(kind, kind)
    if kind["type"] == "array":
        return f"array<{type_text(kind['elementType'], scalar)}>"
    if kind["type"] == "map":
        return f"map<{scalar or type_text(kind['keyType'])},{type_text(kind['valueType'], scalar)}>"
    quote = "\`" if scalar else ""
    fields = [f"{quote}{field['name']}{quote}:{type_text(field['type'], scalar)}" for field in kind["fields"]]
    return f"struct<{','.join(fields)}>"


def as_lines(query: str, fields: list) -> Any:
    names = ", ".join(f"c{at}" for at in range(len(fields)))
    cells = ", ".join(f"CAST(c{at} AS {type_text(field['type'], 'string')}) AS c{at}" for at, field in enumerate(fields))
    lines = session.sql(f"SELECT to_json(struct({cells}), map('ignoreNullFields', 'false')) FROM ({query}\\n) AS t({names})")
    return getattr(lines, "as")(as_text)


def cells_of(lines: Any) -> list:
    return [list(row.values()) for row in json.loads(f"[{join(',', lines)}]")]


def row_by_row(query: str, fields: list) -> list:
    try:
        lines = as_lines("WITH source AS (TABLE apart) " + query, fields).javaRDD()
    except Py4JJavaError:
        return [input["fails"]] * input["count"]
    values = []
    partitions = spark.sparkContext._gateway.new_array(spark._jvm.int, 1)
    for partition in range(input["count"]):
        partitions[0] = partition
        try:
            values.append(cells_of(lines.collectPartitions(partitions)[0])[0][0])
        except Py4JJavaError:
            values.append(input["fails"])
    return values


def answer(query: str, is_expression: bool) -> dict:
    try:
        fields = json.loads(session.sql(query).schema().json())["fields"]
    except Py4JJavaError as error:
        message = str(error.java_exception.getMessage())
        named = re.search(r"\\[([A-Z_.]+)\\]", message)
        return {"rejected": named[1] if named else message.strip()[:60]}
    columns = [[field["name"], type_text(field["type"]), *([] if field["nullable"] else ["not null"])] for field in fields]
    try:
        rows = cells_of(as_lines(query, fields).collectAsList())
        return {"columns": columns, "rows": [row[0] for row in rows] if is_expression else rows}
    except Py4JJavaError:
        return {"columns": columns, "rows": row_by_row(query, fields) if is_expression else input["fails"]}


result = []
for question in input["questions"]:
    spark.conf.set("spark.sql.session.timeZone", question["timeZone"])
    result.append(answer(question["query"], question["isExpression"]))
`;

export interface Oracle {
  ask(questions: Question[]): Promise<Answer[]>;
  stop(): Promise<void>;
}

/** A real Spark, with its own default for ANSI mode, that answers questions about the sample. */
export async function startOracle(spark: SparkVersion): Promise<Oracle> {
  const session = await startSpark({ spark, settings: { 'spark.sql.adaptive.enabled': 'false' } });
  await session.view('sample', SAMPLE_COLUMNS, SAMPLE_TEXT);
  await session.python(SET_UP);
  return {
    async ask(asked) {
      const questions = asked.map(({ sql, timeZone = 'UTC' }) => ({
        query: queryFor(sql),
        isExpression: isExpression(sql),
        timeZone,
      }));
      const input = { questions, fails: FAILS, count: SAMPLE_TEXT.length };
      return (await session.python<Answer[]>(ASK, { input })).result;
    },
    stop: () => session.stop(),
  };
}
