import { readingFor } from '../../advice/intake';
import type { Plan } from '../../advice/plan';
import { SECRETS } from '../../design/origin';
import type { Files, Jdbc, Kafka, ResolvedOrigin } from '../../design/origin-defaults';
import type { Encoding, Reading } from '../../design/reading';
import { isSpark4 } from '../../hudi/releases';
import type { Column } from '../../schema/types';
import { setting, when, type Setting } from '../settings/setting';
import { kafkaOptions } from './kafka-options';
import { csvDialect, schemaText, textSchema } from './text-format';

/** Text, a secret from an environment variable, or a JAAS line that holds Kafka's user and password. */
export type ReaderOption = Setting | { key: string; variable: string } | { key: string; loginModule: string };

/** What Spark's DataFrameReader is told, in any language. */
export interface Reader {
  format: string;
  /** Null where the source has a schema of its own. */
  schema: string | null;
  options: ReaderOption[];
}

const JDBC_FETCH_ROWS = 10_000;

/** Java's names for the charsets that drop a byte order mark. */
const JAVA_CHARSETS: Partial<Record<Encoding, string>> = { 'utf-16le': 'x-UTF-16LE-BOM', 'utf-16be': 'UTF-16' };

const charsetOf = ({ encoding = 'utf-8' }: Reading): string | null =>
  encoding === 'utf-8' ? null : (JAVA_CHARSETS[encoding] ?? encoding);

/** Whether the wizard named a column itself, because its header was blank or repeated. */
const hasMadeUpName = (columns: Column[]): boolean =>
  columns.some(
    ({ name }) =>
      /^_c\d+$/.test(name) ||
      columns.some((other) => other.name.toLowerCase() === /^(.+)_\d+$/.exec(name)?.[1]!.toLowerCase()),
  );

function csvFileOptions(reading: Reading, columns: Column[]): Setting[] {
  const { header = true, emptyColumns = [], encoding } = reading;
  return [
    ...when(header, setting('header', true)),
    ...when(
      header && emptyColumns.length === 0 && !hasMadeUpName(columns),
      setting('enforceSchema', false, 'Cells go by position, so a file with another header stops the job.'),
    ),
    ...csvDialect(reading),
    ...when(reading.multiLine || encoding?.startsWith('utf-16'), setting('multiLine', true)),
  ];
}

const jsonFileOptions = (reading: Reading): Setting[] =>
  reading.layout === 'array' ? [setting('multiLine', true)] : when(charsetOf(reading), setting('lineSep', '\n'));

function fileReader(plan: Plan, origin: Files, streams: boolean): Reader {
  const { format } = origin;
  const reading = readingFor(plan, origin);
  const isText = format === 'csv' || format === 'json';
  return {
    format,
    schema: isText ? textSchema(plan.sourceColumns, format, reading) : schemaText(plan.sourceColumns),
    options: [
      setting('path', origin.path),
      ...when(!origin.partitionFolders, setting('recursiveFileLookup', true)),
      ...when(
        streams,
        setting('maxFileAge', '36500d', 'Spark otherwise ignores a file that is dated a week before the newest.'),
      ),
      ...(format === 'csv' ? csvFileOptions(reading, plan.sourceColumns) : []),
      ...(format === 'json' ? jsonFileOptions(reading) : []),
      ...when(isText && charsetOf(reading), setting('encoding', charsetOf(reading) ?? '')),
    ],
  };
}

const jdbcOptions = (plan: Plan, { url, table }: Jdbc): ReaderOption[] => [
  setting('url', url),
  setting('dbtable', table),
  { key: 'user', variable: SECRETS.jdbcUser },
  { key: 'password', variable: SECRETS.jdbcPassword },
  setting('fetchsize', JDBC_FETCH_ROWS),
  setting('customSchema', schemaText(plan.sourceColumns), "The design's types, in place of the driver's."),
];

export function readerOf(plan: Plan, origin: Kafka | Files | Jdbc, streams: boolean): Reader {
  if (origin.kind === 'files') return fileReader(plan, origin, streams);
  const options = origin.kind === 'kafka' ? kafkaOptions(origin) : jdbcOptions(plan, origin);
  return { format: origin.kind, schema: null, options };
}

export const readerSettings = (plan: Plan, origin: ResolvedOrigin | null): Setting[] =>
  when(
    origin?.kind === 'files' && isSpark4(plan.spark) && charsetOf(readingFor(plan, origin)),
    setting('spark.sql.legacy.javaCharsets', true),
  );
