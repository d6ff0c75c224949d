import { startSpark } from '../../cli/engine/spark-session';
import type { SparkVersion } from '../../lib/hudi/releases';
import { FAILS, isExpression, queryFor, type Answer, type Question } from '../../lib/sql/answers/answer';
import { SAMPLE_COLUMNS, SAMPLE_TEXT } from '../../lib/sql/answers/sample';

/** The sample is checkpointed, so that Spark plans and generates code as it would over a table. */
const SET_UP = `
from functools import reduce
from pyspark.sql import DataFrame, functions as F

spark.sparkContext.setLogLevel("OFF")
sample = spark.table("sample").withColumn("id", F.coalesce("id", F.lit(0))).coalesce(1).localCheckpoint()
sample.createOrReplaceTempView("source")
# With a partition for each row, one row can fail and the others still answer.
rows = [sample.where(f"id = {row + 1}") for row in range(sample.count())]
reduce(DataFrame.union, rows).localCheckpoint().createOrReplaceTempView("apart")
`;

const ASK = `
import json, re
from typing import Any

session = spark._jsparkSession


def text_type(kind: Any) -> str:
    if isinstance(kind, str):
        return "string"
    if kind["type"] == "array":
        return f"array<{text_type(kind['elementType'])}>"
    if kind["type"] == "map":
        return f"map<string,{text_type(kind['valueType'])}>"
    fields = ["\`" + field["name"].replace("\`", "\`\`") + "\`:" + text_type(field["type"]) for field in kind["fields"]]
    return f"struct<{','.join(fields)}>"


def as_lines(query: str, fields: list) -> Any:
    names = ", ".join(f"c{at}" for at in range(len(fields)))
    cells = ", ".join(f"CAST(c{at} AS {text_type(field['type'])}) AS c{at}" for at, field in enumerate(fields))
    return session.sql(f"SELECT to_json(struct({cells}), map('ignoreNullFields', 'false')) FROM ({query}\\n) AS t({names})")


def cells_of(rows: Any) -> list:
    return [list(json.loads(row.getString(0)).values()) for row in rows]


def row_by_row(query: str, fields: list) -> list:
    try:
        rows = as_lines("WITH source AS (TABLE apart) " + query, fields).javaRDD()
    except Exception:
        return [input["fails"]] * input["count"]
    values = []
    for partition in range(input["count"]):
        ids = spark.sparkContext._gateway.new_array(spark._jvm.int, 1)
        ids[0] = partition
        try:
            values.append(cells_of(rows.collectPartitions(ids)[0])[0][0])
        except Exception:
            values.append(input["fails"])
    return values


def answer(query: str, is_expression: bool) -> dict:
    try:
        schema = session.sql(query).schema()
    except Exception as error:
        named = re.search(r"\\[([A-Z_.]+)\\]", str(error))
        return {"rejected": named[1] if named else str(error).strip()[:60]}
    fields = json.loads(schema.json())["fields"]
    columns = [
        [field["name"], schema.apply(at).dataType().catalogString(), *([] if field["nullable"] else ["not null"])]
        for at, field in enumerate(fields)
    ]
    try:
        rows = cells_of(as_lines(query, fields).collect())
        return {"columns": columns, "rows": [row[0] for row in rows] if is_expression else rows}
    except Exception:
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
