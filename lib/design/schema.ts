import { z } from 'zod';
import { INDEX_NAMES } from '../hudi/indexes';
import { FLINK_VERSIONS, HUDI_VERSIONS, SPARK_VERSIONS } from '../hudi/releases';
import { MAX_COLUMNS } from '../schema/limits';
import { parseType, TypeTextError } from '../schema/type-text';
import { originSchema } from './origin';
import { readingSchema } from './reading';

export const DESIGN_VERSION = 1;

export const WRITERS = ['spark-sql', 'spark-dataframe', 'spark-streaming', 'flink-sql', 'streamer'] as const;
export type Writer = (typeof WRITERS)[number];

export const READERS = ['spark', 'flink', 'hive', 'trino', 'presto', 'athena'] as const;
export const LOCK_PROVIDERS = ['storage', 'zookeeper', 'dynamodb'] as const;

const MAX_COUNT = 1e15;
/** A bucket's number fills the first eight digits of its file id. */
const MAX_BUCKETS = 99_999_999;

const count = z.number().min(0).max(MAX_COUNT);
const positive = z.number().positive().max(MAX_COUNT);
const fraction = z.number().min(0).max(1);
const bucketCount = z.int().min(1).max(MAX_BUCKETS);
const names = z.array(z.string()).max(MAX_COLUMNS);
const tableType = z.enum(['cow', 'mor']);
const keyOrder = z.enum(['random', 'ordered']);
const group = <Shape extends z.ZodRawShape>(shape: Shape) => z.strictObject(shape).partial();

const typeText = z.string().superRefine((text, context) => {
  try {
    parseType(text);
  } catch (error) {
    if (!(error instanceof TypeTextError)) throw error;
    context.addIssue({ code: 'custom', message: error.message });
  }
});

function isTimeZone(timeZone: string): boolean {
  // Node 20's Intl knows no bare offsets, which Spark takes.
  if (timeZone === 'UTC' || /^[+-](0\d|1[0-7]):[0-5]\d$/.test(timeZone)) return true;
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
    // Intl ignores case and Java does not.
    return known === timeZone || known.toLowerCase() !== timeZone.toLowerCase();
  } catch {
    return false;
  }
}

const columns = z
  .array(
    z.strictObject({
      name: z.string(),
      type: typeText,
      nullable: z.boolean().optional(),
      comment: z.string().optional(),
    }),
  )
  .max(MAX_COLUMNS);

const target = group({
  hudi: z.enum(HUDI_VERSIONS),
  spark: z.enum(SPARK_VERSIONS),
  flink: z.enum(FLINK_VERSIONS),
  writers: z.array(z.enum(WRITERS)),
  timeZone: z.string().refine(isTimeZone, 'Not a time zone. Use a name such as Europe/Berlin, or +05:30.'),
});

const source = z.strictObject({
  columns,
  /** A key that the source itself declares, such as a table's PRIMARY KEY. */
  primaryKey: names.optional(),
  reading: readingSchema.optional(),
  origin: originSchema.optional(),
});

const sink = group({
  key: names,
  ordering: names,
  partition: names,
  /** Columns that queries filter on by equality. */
  lookupColumns: names,
  /** Columns that queries filter on by range. */
  rangeColumns: names,
  /** Time columns that queries filter on by their day, through a function. */
  dayLookupColumns: names,
  indexBuild: z.enum(['inline', 'async']),
  /** A Spark SQL condition over the SQL step's output: a row that meets it deletes its key. */
  deleteWhen: z.string(),
  fillNulls: z.boolean(),
  /** What an append does with a key that the table already holds. */
  repeats: z.enum(['keep', 'drop', 'fail']),
  overwrites: z.enum(['partitions', 'table']),
  maxNewPartitions: z.int().min(1),
  maxPartitions: z.int().min(1),
});

const workload = group({
  operation: z.enum(['upsert', 'append', 'overwrite']),
  cadence: z.enum(['batch', 'streaming']),
  rows: count,
  rowsPerDay: count,
  peakPartitionRows: count,
  partitions: positive,
  yearlyGrowth: z.number().min(-0.99).max(100),
  horizonYears: z.number().min(0).max(50),
  recordBytes: positive,
  batchRows: count,
  updateFraction: fraction,
  updates: z.enum(['recent', 'any']),
  /** How many days back updates reach. */
  updateDays: positive,
  keyOrder,
  keyScope: z.enum(['table', 'partition']),
  rowsChangePartition: z.boolean(),
  commitMinutes: positive,
  jobsOverlap: z.boolean(),
  /** How long queries and incremental readers need old versions of the table. */
  retainHours: positive,
});

/** Counts only, never values: the design travels in links. */
const measured = group({
  sample: group({
    rows: count,
    recordBytes: positive,
    keyOrder,
    updateFraction: fraction,
    rowsChangePartition: z.boolean(),
  }),
  /** From the profile query, over the whole source. */
  cluster: group({
    rows: count,
    partitions: count,
    peakPartitionRows: count,
    recordBytes: positive,
    duplicateKeys: count,
    nullKeys: count,
    keysInSeveralPartitions: count,
  }),
});

const overrides = group({
  tableType,
  index: z.enum(INDEX_NAMES),
  buckets: bucketCount,
  bucketEngine: z.enum(['simple', 'consistent']),
  /** Counts for the partitions whose folder matches a regular expression; the first match wins. */
  bucketRules: z.array(z.strictObject({ pattern: z.string().min(1), buckets: bucketCount })),
  recordIndexFileGroups: z.int().min(1).max(1_000_000),
});

/** What "this table exists" locked. */
const existing = z.strictObject({
  hudi: z.enum(HUDI_VERSIONS),
  key: names,
  ordering: names,
  partition: names,
  fillNulls: z.boolean(),
  tableType,
  index: z.enum(INDEX_NAMES),
  ...overrides.pick({ buckets: true, bucketEngine: true, bucketRules: true, recordIndexFileGroups: true }).shape,
});

export const designSchema = z.strictObject({
  version: z.literal(DESIGN_VERSION),
  table: group({ name: z.string(), database: z.string(), location: z.string() }).optional(),
  target: target.optional(),
  source,
  sql: z.string().optional(),
  /** For SQL that cannot be previewed: the user's own functions, and the columns that the query returns. */
  declared: group({ udfs: names, columns }).optional(),
  sink: sink.optional(),
  workload: workload.optional(),
  catalog: group({
    sync: z.enum(['hive', 'glue']),
    metastoreUri: z.string(),
    hiveVersion: z.enum(['1', '2', '3']),
    readers: z.array(z.enum(READERS)),
  }).optional(),
  lock: group({
    provider: z.enum(LOCK_PROVIDERS),
    zookeeper: z.string(),
    dynamoTable: z.string(),
    region: z.string(),
  }).optional(),
  measured: measured.optional(),
  overrides: overrides.optional(),
  existing: existing.optional(),
});

export type Design = z.infer<typeof designSchema>;
export type Sink = z.infer<typeof sink>;
export type Workload = z.infer<typeof workload>;
export type Overrides = z.infer<typeof overrides>;
export type Existing = z.infer<typeof existing>;
export type TableType = z.infer<typeof tableType>;
