import { SECRETS } from '../../design/origin';
import type { Files, Kafka } from '../../design/origin-defaults';
import { lines } from '../comments';
import { isCheckpointed, rejectsByBatch, type Job } from '../jobs/job';
import {
  AFTER_SCHEMA_ID,
  isParsed,
  JSON_TIME_FORMATS,
  keptRecords,
  parseQuery,
  SCHEMA_ID,
  TOMBSTONE,
} from '../jobs/parse-query';
import { REJECTED_SUFFIX } from '../jobs/progress';
import type { Part } from './program';
import { writeLines } from './table';
import { pythonBlock, pythonDict, pythonString, sessionOf } from './text';

const LOGIN = `    login = f"{os.environ['${SECRETS.registryUser}']}:{os.environ['${SECRETS.registryPassword}']}"
    request.add_header("Authorization", "Basic " + base64.b64encode(login.encode()).decode())
`;

const writerSchema = ({ registryLogin }: Kafka): string => `@functools.lru_cache(maxsize=None)
def writer_schema(schema_id: int) -> str | None:
    request = urllib.request.Request(f"{REGISTRY_URL}/schemas/ids/{schema_id}")
${registryLogin ? LOGIN : ''}    try:
        with urllib.request.urlopen(request, timeout=60) as reply:
            return json.load(reply)["schema"]
    except urllib.error.HTTPError as error:
        if error.code == 404:
            return None
        raise`;

const AS_JSON = `def as_json(avro: Column, schema: str) -> Column:
    """Through JSON, fields are matched by name, whichever version of the schema wrote them."""
    text = F.to_json(from_avro(avro, schema, {"mode": "PERMISSIVE"}), TIME_FORMATS)
    return F.when(text != "{}", text)`;

const DECODE = `def decode(raw: DataFrame) -> DataFrame:
    schema_id = F.expr(${pythonString(SCHEMA_ID)})
    text = F.lit(None).cast("string")
    for (found,) in raw.select(schema_id).dropna().distinct().collect():
        schema = writer_schema(found)
        if schema:
            text = F.when(schema_id == found, as_json(F.expr(${pythonString(AFTER_SCHEMA_ID)}), schema)).otherwise(text)
    return raw.withColumn("json", text)`;

function avroPart(origin: Kafka): Part {
  const { registryUrl, registryLogin, avroSchema } = origin;
  const registryImports = [
    'from __future__ import annotations',
    ...['functools', 'json', 'urllib.error', 'urllib.request', ...(registryLogin ? ['base64', 'os'] : [])].map(
      (name) => `import ${name}`,
    ),
  ];
  return {
    imports: [
      'from pyspark.sql import Column',
      'from pyspark.sql import functions as F',
      'from pyspark.sql.avro.functions import from_avro',
      ...(registryUrl ? registryImports : []),
    ],
    constants: [
      registryUrl
        ? `REGISTRY_URL = ${pythonString(registryUrl.replace(/\/+$/, ''))}`
        : `AVRO_SCHEMA = ${pythonBlock(avroSchema.trim())}`,
      `TIME_FORMATS = ${pythonDict(JSON_TIME_FORMATS)}`,
    ],
    functions: registryUrl ? [writerSchema(origin), AS_JSON, DECODE] : [AS_JSON],
  };
}

const STOP_AT_BAD = `    bad = records.where("_problem IS NOT NULL").first()
    if bad:
        raise RuntimeError(f"Nothing was written. {bad['_place']}: {bad['_problem']}")`;

const setAside = (
  job: Job,
): string => `    bad = records.where("_problem IS NOT NULL").selectExpr("_place AS place", "_problem AS problem", "_original AS original")
    if bad.first():
        folder = ${isCheckpointed(job) ? 'f"{REJECTED_PATH}/{mark}"' : 'f"{REJECTED_PATH}/latest"'}
        bad.write.mode("overwrite").json(folder)
        print(f"Unreadable records set aside in {folder}: {bad.count()}", flush=True)`;

const TOMBSTONES: Record<Kafka['tombstones'], string | null> = {
  skip: `    tombstones = records.where("${TOMBSTONE}").count()
    if tombstones:
        print(f"Tombstones skipped: {tombstones}", flush=True)`,
  fail: `    tombstone = records.where("${TOMBSTONE}").first()
    if tombstone:
        raise RuntimeError(f"Nothing was written. {tombstone['_place']}: The message is a tombstone.")`,
  pass: null,
};

const readable = (job: Job, origin: Kafka | Files): string =>
  lines(
    `def readable(records: DataFrame${rejectsByBatch(job) ? ', mark: str' : ''}) -> DataFrame:`,
    origin.badRecords === 'set-aside' ? setAside(job) : STOP_AT_BAD,
    origin.kind === 'kafka' && TOMBSTONES[origin.tombstones],
    `    return ${keptRecords(job.plan, origin)}`,
  );

/** Turning text or Avro into typed rows, and the fate of what cannot be. */
export function recordParts(job: Job): Part[] {
  const { origin } = job.intake;
  if (!isParsed(origin)) return [];
  const setsAside = origin.badRecords === 'set-aside';
  const rejectedPath = origin.rejectedPath
    ? pythonString(origin.rejectedPath)
    : `TABLE_PATH.rstrip("/") + "${REJECTED_SUFFIX}"`;
  return [
    origin.kind === 'kafka' && origin.format === 'avro' ? avroPart(origin) : {},
    {
      imports: ['from pyspark.sql import DataFrame'],
      constants: [
        `PARSE = ${pythonBlock(parseQuery(job.plan, origin, setsAside))}`,
        setsAside && `REJECTED_PATH = ${rejectedPath}`,
      ],
      functions: [readable(job, origin)],
    },
  ];
}

function decoded(origin: Kafka | Files): string {
  if (origin.kind !== 'kafka' || origin.format !== 'avro') return 'raw';
  return origin.registryUrl ? 'decode(raw)' : 'raw.withColumn("json", as_json(raw.value, AVRO_SCHEMA))';
}

/** Writes the DataFrame `raw`, as Spark's reader gave it. */
export function writeRaw(job: Job): string {
  const { origin } = job.intake;
  const session = isCheckpointed(job) ? sessionOf(job.plan, 'raw') : 'spark';
  if (!isParsed(origin)) return lines('raw.createOrReplaceTempView("source")', writeLines(job, session));
  return lines(
    `${decoded(origin)}.createOrReplaceTempView("raw")`,
    `records = ${session}.sql(PARSE).drop("_record").persist()`,
    `readable(records${rejectsByBatch(job) ? ', mark' : ''}).createOrReplaceTempView("source")`,
    writeLines(job, session),
    'records.unpersist()',
  );
}
