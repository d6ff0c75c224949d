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
import { writeLines } from './table';
import { scalaBlock, scalaMap, scalaString, type Part } from './text';

const LOGIN = `  val login = sys.env("${SECRETS.registryUser}") + ":" + sys.env("${SECRETS.registryPassword}")
  request.setRequestProperty("Authorization", "Basic " + Base64.getEncoder.encodeToString(login.getBytes("UTF-8")))
`;

const writerSchema = ({ registryLogin }: Kafka): string => `def writerSchema(id: Long): Option[String] = {
  val request = new URL(s"$RegistryUrl/schemas/ids/$id").openConnection().asInstanceOf[HttpURLConnection]
  request.setReadTimeout(60000)
${registryLogin ? LOGIN : ''}  if (request.getResponseCode == 404) None
  else Some(new ObjectMapper().readTree(request.getInputStream).get("schema").asText)
}`;

const AS_JSON = `/** Through JSON, fields are matched by name, whichever version of the schema wrote them. */
def asJson(avro: Column, schema: String): Column = {
  val text = to_json(from_avro(avro, schema, Collections.singletonMap("mode", "PERMISSIVE")), TimeFormats)
  when(text =!= "{}", text)
}`;

const DECODE = `def decode(raw: DataFrame): DataFrame = {
  val schemaId = expr(${scalaString(SCHEMA_ID)})
  var text = lit(null).cast("string")
  for (row <- raw.select(schemaId.as("id")).na.drop().distinct().collect(); schema <- writerSchema(row.getLong(0)))
    text = when(schemaId === row.getLong(0), asJson(expr(${scalaString(AFTER_SCHEMA_ID)}), schema)).otherwise(text)
  raw.withColumn("json", text)
}`;

function avroPart(origin: Kafka): Part {
  const { registryUrl, registryLogin, avroSchema } = origin;
  const registryImports = [
    'com.fasterxml.jackson.databind.ObjectMapper',
    'java.net.HttpURLConnection',
    'java.net.URL',
    'org.apache.spark.sql.functions.expr',
    'org.apache.spark.sql.functions.lit',
    registryLogin && 'java.util.Base64',
  ];
  return {
    imports: [
      'java.util.Collections',
      'org.apache.spark.sql.Column',
      'org.apache.spark.sql.avro.functions.from_avro',
      'org.apache.spark.sql.functions.to_json',
      'org.apache.spark.sql.functions.when',
      ...(registryUrl ? registryImports : []),
    ],
    values: [
      registryUrl
        ? `val RegistryUrl = ${scalaString(registryUrl.replace(/\/+$/, ''))}`
        : `val AvroSchema = ${scalaBlock(avroSchema.trim())}`,
      `val TimeFormats = ${scalaMap(JSON_TIME_FORMATS)}`,
    ],
    methods: registryUrl ? [writerSchema(origin), AS_JSON, DECODE] : [AS_JSON],
  };
}

const stopAt = (
  condition: string,
  problem: string,
): string => `  for (place <- records.where("${condition}").selectExpr("concat(_place, ': ', ${problem})").take(1))
    sys.error("Nothing was written. " + place.getString(0))`;

const setAside = (
  job: Job,
): string => `  val bad = records.where("_problem IS NOT NULL").selectExpr("_place AS place", "_problem AS problem", "_original AS original")
  if (!bad.isEmpty) {
    val folder = s"$RejectedPath/${isCheckpointed(job) ? '$mark' : 'latest'}"
    bad.write.mode("overwrite").json(folder)
    println(s"Unreadable records set aside in $folder: \${bad.count()}")
  }`;

const TOMBSTONES: Record<Kafka['tombstones'], string | null> = {
  skip: `  val tombstones = records.where("${TOMBSTONE}").count()
  if (tombstones > 0) println(s"Tombstones skipped: $tombstones")`,
  fail: stopAt(TOMBSTONE, "'The message is a tombstone.'"),
  pass: null,
};

const readable = (job: Job, origin: Kafka | Files): string =>
  lines(
    `def readable(records: DataFrame${rejectsByBatch(job) ? ', mark: String' : ''}): DataFrame = {`,
    origin.badRecords === 'set-aside' ? setAside(job) : stopAt('_problem IS NOT NULL', '_problem'),
    origin.kind === 'kafka' && TOMBSTONES[origin.tombstones],
    `  ${keptRecords(job.plan, origin)}`,
    '}',
  );

/** Turning text or Avro into typed rows, and the fate of what cannot be. */
export function recordParts(job: Job): Part[] {
  const { origin } = job.intake;
  if (!isParsed(origin)) return [];
  const setsAside = origin.badRecords === 'set-aside';
  const rejectedPath = origin.rejectedPath
    ? scalaString(origin.rejectedPath)
    : `TablePath.stripSuffix("/") + "${REJECTED_SUFFIX}"`;
  return [
    origin.kind === 'kafka' && origin.format === 'avro' ? avroPart(origin) : {},
    {
      imports: ['org.apache.spark.sql.DataFrame'],
      values: [
        `val Parse = ${scalaBlock(parseQuery(job.plan, origin, setsAside))}`,
        setsAside && `val RejectedPath = ${rejectedPath}`,
      ],
      methods: [readable(job, origin)],
    },
  ];
}

function decoded(origin: Kafka | Files): string {
  if (origin.kind !== 'kafka' || origin.format !== 'avro') return 'raw';
  return origin.registryUrl ? 'decode(raw)' : 'raw.withColumn("json", asJson(raw("value"), AvroSchema))';
}

/** Writes the DataFrame `raw`, as Spark's reader gave it. */
export function writeRaw(job: Job): string {
  const { origin } = job.intake;
  const session = isCheckpointed(job) ? 'raw.sparkSession' : 'spark';
  if (!isParsed(origin)) return lines('raw.createOrReplaceTempView("source")', writeLines(job, session));
  return lines(
    `${decoded(origin)}.createOrReplaceTempView("raw")`,
    `val records = ${session}.sql(Parse).drop("_record").persist()`,
    `readable(records${rejectsByBatch(job) ? ', mark' : ''}).createOrReplaceTempView("source")`,
    writeLines(job, session),
    'records.unpersist()',
  );
}
