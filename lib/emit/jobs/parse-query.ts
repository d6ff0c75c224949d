import { readingFor, recordColumns } from '../../advice/intake';
import type { Plan } from '../../advice/plan';
import { KAFKA_COLUMNS, kafkaFieldOf, type KafkaField } from '../../design/origin';
import type { Files, Kafka, ResolvedOrigin } from '../../design/origin-defaults';
import { printType } from '../../schema/type-text';
import { quoteName, quoteString } from '../../sql/quoting';
import { lines } from '../comments';
import { setting } from '../settings/setting';
import { CORRUPT, csvDialect, isConverted, readCell, textSchema } from './text-format';

export const TOMBSTONE = KAFKA_COLUMNS.tombstone.name;

/** The id in the five bytes that a schema registry puts before a message. */
export const SCHEMA_ID = "if(substring(value, 1, 1) = X'00', bigint(conv(hex(substring(value, 2, 4)), 16, 10)), NULL)";
export const AFTER_SCHEMA_ID = 'substring(value, 6)';

/** Spark's JSON otherwise keeps milliseconds only. */
export const JSON_TIME_FORMATS = [
  setting('timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX'),
  setting('timestampNTZFormat', "yyyy-MM-dd'T'HH:mm:ss.SSSSSS"),
];

const ENVELOPE: Record<KafkaField, string> = {
  offset: '`offset`',
  partition: 'partition',
  timestamp: 'timestamp',
  key: 'string(key)',
  tombstone: 'value IS NULL',
};

const FAULTS = {
  csv: 'The row has too few or too many cells.',
  json: "The record is not JSON of the source's types.",
  avro: "The message is not Avro of a known schema and of the source's types.",
};

/** Whether the origin holds records that may not parse. Other sources have typed rows. */
export const isParsed = (origin: ResolvedOrigin | null): origin is Kafka | Files =>
  origin?.kind === 'kafka' || (origin?.kind === 'files' && (origin.format === 'csv' || origin.format === 'json'));

/** The job has turned an Avro message into the column `json`. */
function messageRecord(plan: Plan, origin: Kafka): string {
  const reading = readingFor(plan, origin);
  const format = origin.format === 'csv' ? 'csv' : 'json';
  const dialect = format === 'csv' ? csvDialect(reading).flatMap(({ key, value }) => [key, value]) : [];
  const parts = [
    origin.format === 'avro' ? 'json' : 'string(value)',
    quoteString(textSchema(recordColumns(plan, origin), format, reading)),
    ...(dialect.length > 0 ? [`map(${dialect.map(quoteString).join(', ')})`] : []),
  ];
  return `from_${format}(${parts.join(', ')})`;
}

function envelopeColumns({ sourceColumns }: Plan): string[] {
  const fields = new Set<KafkaField>([...sourceColumns.flatMap(({ name }) => kafkaFieldOf(name) ?? []), 'tombstone']);
  return [...fields].map((field) => `${ENVELOPE[field]} AS ${KAFKA_COLUMNS[field].name}`);
}

/**
 * A query from the view `raw`, which Spark's reader fills, to the source's columns. Beside them stand `_place`, and
 * `_problem`, which is null for a record that was read. With `keepsOriginal`, `_original` holds the record as it came.
 */
export function parseQuery(plan: Plan, origin: Kafka | Files, keepsOriginal: boolean): string {
  const isKafka = origin.kind === 'kafka';
  const format = origin.format === 'csv' ? 'csv' : 'json';
  const reading = readingFor(plan, origin);
  const cells = recordColumns(plan, origin).map((column) => {
    const name = quoteName(column.name);
    const text = `_record.${name}`;
    const isChecked = isConverted(column, format, reading);
    const { value, isFilled } = readCell(text, column, reading, plan.ansi);
    const fault = quoteString(`${column.name} is not of type ${printType(column.type)}.`);
    return {
      item: (isChecked || format === 'csv') && value !== text ? `${value} AS ${name}` : text,
      checks: isChecked ? [`WHEN ${name} IS NULL AND ${isFilled} THEN ${fault}`] : [],
    };
  });
  const items = [
    ...cells.map(({ item }) => item),
    ...(isKafka ? envelopeColumns(plan) : []),
    isKafka ? "concat(topic, ', partition ', partition, ', offset ', `offset`) AS _place" : '_place',
    ...(keepsOriginal ? [`${isKafka ? 'value' : 'to_json(_record)'} AS _original`] : []),
    '_record',
  ];
  const checks = [
    ...(isKafka ? [`WHEN ${TOMBSTONE} THEN NULL`] : []),
    `WHEN ${isKafka ? '_record IS NULL OR ' : ''}_record.${CORRUPT} IS NOT NULL THEN ${quoteString(FAULTS[origin.format === 'avro' ? 'avro' : format])}`,
    ...cells.flatMap((cell) => cell.checks),
  ];
  const split = isKafka
    ? `*, ${messageRecord(plan, origin)} AS _record`
    : 'struct(*) AS _record, input_file_name() AS _place';
  return lines(
    'WITH split AS (',
    `  SELECT ${split}`,
    '  FROM raw',
    '), typed AS (',
    '  SELECT',
    items.map((item) => `    ${item}`).join(',\n'),
    '  FROM split',
    ')',
    'SELECT *, CASE',
    ...checks.map((check) => `  ${check}`),
    'END AS _problem',
    'FROM typed',
  );
}

/** The source's rows from the DataFrame `records`, which parseQuery filled. Python and Scala spell it alike. */
export function keptRecords({ sourceColumns }: Plan, origin: Kafka | Files): string {
  const setsAside = origin.badRecords === 'set-aside';
  const conditions = [
    ...(setsAside ? ['_problem IS NULL'] : []),
    ...(origin.kind === 'kafka' && origin.tombstones === 'skip' ? [`NOT ${TOMBSTONE}`] : []),
  ];
  const helpers = [
    '_place',
    '_problem',
    ...(setsAside ? ['_original'] : []),
    ...(origin.kind === 'kafka' && !sourceColumns.some(({ name }) => name === TOMBSTONE) ? [TOMBSTONE] : []),
  ];
  const filter = conditions.length > 0 ? `.where("${conditions.join(' AND ')}")` : '';
  return `records${filter}.drop(${helpers.map((name) => `"${name}"`).join(', ')})`;
}
