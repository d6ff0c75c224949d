import type { Intake } from '../../advice/intake';
import { SECRETS } from '../../design/origin';
import { printType } from '../../schema/type-text';
import { quoteName } from '../../sql/quoting';
import { lines } from '../comments';
import { indented } from '../jobs/batch';
import { isCheckpointed, type Job } from '../jobs/job';
import { highestValue, noMarkMessage, nullCount, nullCursorMessage, START_AFTER } from '../jobs/progress';
import { readerOf } from '../jobs/reader';
import { sourceTableName } from '../jobs/source-table';
import type { Part } from './program';
import { writeLines } from './table';
import { pythonDict, pythonString } from './text';

const JAAS_LOGIN = lines(
  "# In quotes, as Kafka's login line wants them.",
  `USER = json.dumps(os.environ["${SECRETS.kafkaUser}"], ensure_ascii=False)`,
  `PASSWORD = json.dumps(os.environ["${SECRETS.kafkaPassword}"], ensure_ascii=False)`,
);

export function sourcePart(job: Job): Part {
  const { origin } = job.intake;
  if (!origin || origin.kind === 'table') return {};
  const { schema, options } = readerOf(job.plan, origin, isCheckpointed(job));
  const logsIn = options.some((option) => 'loginModule' in option);
  return {
    imports: [options.some((option) => !('value' in option)) && 'import os', logsIn && 'import json'],
    constants: [
      logsIn && JAAS_LOGIN,
      `SOURCE_OPTIONS = ${pythonDict(options)}`,
      schema && `SOURCE_SCHEMA = ${pythonString(schema)}`,
    ],
  };
}

/** The expression that opens the source. */
export function openSource(job: Job): string {
  const { origin } = job.intake;
  const reader = isCheckpointed(job) ? 'spark.readStream' : 'spark.read';
  if (!origin || origin.kind === 'table')
    return `${reader}.table(${pythonString(origin ? sourceTableName(origin) : 'source')})`;
  const { format, schema } = readerOf(job.plan, origin, false);
  return `${reader}.format("${format}")${schema ? '.schema(SOURCE_SCHEMA)' : ''}.options(**SOURCE_OPTIONS).load()`;
}

type CursorIntake = Extract<Intake, { by: 'cursor' }>;

function sinceLastRun({ plan }: Job, { cursor, rereadsTies }: CursorIntake): string {
  return lines(
    'marks = read_marks()',
    `start = next(filter(None, marks), os.environ.get("${START_AFTER}"))`,
    plan.operation === 'append' &&
      `if marks and start is None:\n    raise RuntimeError(${pythonString(noMarkMessage(cursor))})`,
    'if start is not None:',
    rereadsTies && '    # A row may have joined those at the mark since, and an upsert can take them twice.',
    `    raw = raw.where((cursor ${rereadsTies ? '>=' : '>'} F.lit(start).cast("${printType(cursor.type)}")) | cursor.isNull())`,
  );
}

export const cursorPart = ({ intake, role }: Job): Part =>
  intake.by === 'cursor'
    ? { imports: ['from pyspark.sql import functions as F', role === 'batch' && 'import os'] }
    : {};

export function cursorMain(job: Job, intake: CursorIntake): string {
  const { cursor } = intake;
  const write = lines(
    '# Rows that arrive from here on wait for the next run.',
    `raw.where(cursor <= F.lit(mark).cast("${printType(cursor.type)}")).createOrReplaceTempView("source")`,
    writeLines(job, 'spark'),
  );
  return lines(
    `raw = ${openSource(job)}`,
    `cursor = F.col(${pythonString(quoteName(cursor.name))})`,
    job.role === 'batch' && sinceLastRun(job, intake),
    `mark, nulls = raw.selectExpr(${pythonString(highestValue(cursor))}, ${pythonString(nullCount(cursor))}).first()`,
    'if nulls:',
    `    raise RuntimeError(${pythonString(nullCursorMessage(cursor))})`,
    'if mark is None:',
    '    print("No new rows.")',
    'else:',
    indented(write, '    '),
  );
}
