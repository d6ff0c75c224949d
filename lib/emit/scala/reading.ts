import type { Intake } from '../../advice/intake';
import { printType } from '../../schema/type-text';
import { quoteName } from '../../sql/quoting';
import { lines } from '../comments';
import { indented } from '../jobs/batch';
import { isCheckpointed, statedCheckpoint, type Job } from '../jobs/job';
import {
  CHECKPOINT_ADVICE,
  CHECKPOINT_FOLDER,
  highestValue,
  NEW_CHECKPOINT,
  noMarkMessage,
  nullCount,
  nullCursorMessage,
  QUERY_ID_PROPERTY,
  START_AFTER,
} from '../jobs/progress';
import { readerOf } from '../jobs/reader';
import { sourceTableName } from '../jobs/source-table';
import { writeRaw } from './records';
import { writeLines } from './table';
import { scalaMap, scalaString, type Part } from './text';

const QUOTED = `/** An environment variable's value in quotes, as Kafka's login line wants it. */
def quoted(variable: String): String = new ObjectMapper().writeValueAsString(sys.env(variable))`;

export function sourcePart(job: Job): Part {
  const { origin } = job.intake;
  if (!origin || origin.kind === 'table') return {};
  const { schema, options } = readerOf(job.plan, origin, isCheckpointed(job));
  const logsIn = options.some((option) => 'loginModule' in option);
  return {
    imports: [logsIn && 'com.fasterxml.jackson.databind.ObjectMapper'],
    values: [`val SourceOptions = ${scalaMap(options)}`, schema && `val SourceSchema = ${scalaString(schema)}`],
    methods: [logsIn && QUOTED],
  };
}

function openSource(job: Job, origin: NonNullable<Intake['origin']>): string {
  if (origin.kind === 'table') return `spark.table(${scalaString(sourceTableName(origin))})`;
  const { format, schema } = readerOf(job.plan, origin, false);
  const reader = isCheckpointed(job) ? 'readStream' : 'read';
  return `spark.${reader}.format("${format}")${schema ? '.schema(SourceSchema)' : ''}.options(SourceOptions).load()`;
}

const writeBatch = (job: Job): string => `def writeBatch(raw: DataFrame, batchId: Long): Unit = {
  val checkpointId = spark.sparkContext.getLocalProperty("${QUERY_ID_PROPERTY}")
  val (mark, last) = (s"$checkpointId/$batchId", readMarks().flatten.headOption)
  if (last.contains(mark)) return // The last run died after Hudi's commit and before Spark's.
  if (last.exists(_ != s"$checkpointId/\${batchId - 1}") && !sys.env.get("${NEW_CHECKPOINT}").contains("yes"))
    sys.error(${CHECKPOINT_ADVICE.map((sentence, at) => `"${at > 0 ? ' ' : ''}${sentence}"`).join(' +\n      ')})
${indented(writeRaw(job), '  ')}
}`;

export function intakePart(job: Job): Part {
  if (job.intake.by === 'cursor')
    return { imports: ['org.apache.spark.sql.functions.col', 'org.apache.spark.sql.functions.lit'] };
  if (!isCheckpointed(job)) return {};
  const checkpoint = statedCheckpoint(job);
  return {
    imports: ['org.apache.spark.sql.DataFrame', 'org.apache.spark.sql.streaming.Trigger'],
    values: [`val Checkpoint = ${checkpoint ? scalaString(checkpoint) : `TablePath + "${CHECKPOINT_FOLDER}"`}`],
    methods: [writeBatch(job)],
  };
}

function cursorMain(job: Job, { origin, cursor, rereadsTies }: Extract<Intake, { by: 'cursor' }>): string {
  const type = printType(cursor.type);
  return lines(
    `val all = ${openSource(job, origin)}`,
    `val cursor = col(${scalaString(quoteName(cursor.name))})`,
    'val marks = readMarks()',
    `val start = marks.flatten.headOption.orElse(sys.env.get("${START_AFTER}"))`,
    job.plan.operation === 'append' &&
      `if (marks.nonEmpty && start.isEmpty)\n  sys.error(${scalaString(noMarkMessage(cursor))})`,
    rereadsTies && '// A row may have joined those at the mark since, and an upsert can take them twice.',
    `val raw = start.fold(all)(value => all.where(cursor ${rereadsTies ? '>=' : '>'} lit(value).cast("${type}") || cursor.isNull))`,
    `val found = raw.selectExpr(${scalaString(highestValue(cursor))}, ${scalaString(nullCount(cursor))}).head`,
    `if (found.getLong(1) > 0) sys.error(${scalaString(nullCursorMessage(cursor))})`,
    'val mark = found.getString(0)',
    'if (mark == null) return println("No new rows.")',
    '// Rows that arrive from here on wait for the next run.',
    `raw.where(cursor <= lit(mark).cast("${type}")).createOrReplaceTempView("source")`,
    writeLines(job, 'spark'),
  );
}

export function mainLines(job: Job): string {
  const { intake } = job;
  switch (intake.by) {
    case 'view':
      return writeLines(job, 'spark');
    case 'everything':
      return lines(`val raw = ${openSource(job, intake.origin)}`, writeRaw(job));
    case 'cursor':
      return cursorMain(job, intake);
    case 'checkpoint':
      return lines(
        openSource(job, intake.origin),
        '  .writeStream.foreachBatch(writeBatch _)',
        '  .option("checkpointLocation", Checkpoint)',
        `  .trigger(Trigger.${job.plan.spark === '3.2' ? 'Once' : 'AvailableNow'}())`,
        '  .start()',
        '  .awaitTermination()',
      );
  }
}
