import type { ColumnReading, Reading } from '../../design/reading';
import { isNested, isNumeric, type Column, type DataType } from '../../schema/types';
import { quoteName, quoteString } from '../../sql/quoting';
import { setting, when, type Setting } from '../settings/setting';
import { ddlType } from '../spark-sql/text';

export type TextFormat = 'csv' | 'json';

/** Spark puts a record that it cannot parse into the column of this name. */
export const CORRUPT = '_corrupt_record';

const STRING: DataType = { kind: 'string' };
const GROUP_MARKS = { ',': ',', '.': '[.]', ' ': '[ \\xA0\\u202F]', "'": "['’]" } as const;

export const schemaText = (columns: Pick<Column, 'name' | 'type'>[]): string =>
  columns.map(({ name, type }) => `${quoteName(name)} ${ddlType(type)}`).join(', ');

const readingOf = ({ name }: Column, reading: Reading): ColumnReading | undefined =>
  reading.columns?.find((column) => column.name === name);

/** Spark's CSV reader types cells more loosely than CAST, so every cell is read as text and then converted. */
export const isConverted = (column: Column, format: TextFormat, reading: Reading): boolean =>
  column.type.kind !== 'string' && (format === 'csv' || readingOf(column, reading)?.pattern !== undefined);

/** The schema that Spark's parser is given. */
export function textSchema(columns: Column[], format: TextFormat, reading: Reading): string {
  const cells = columns.map((column) => (isConverted(column, format, reading) ? { ...column, type: STRING } : column));
  for (const at of [...(reading.emptyColumns ?? [])].sort((a, b) => a - b)) {
    cells.splice(at, 0, { name: `_empty${at}`, type: STRING, nullable: true });
  }
  return schemaText([...cells, { name: CORRUPT, type: STRING }]);
}

/** What Spark's parser itself reads as null. An unquoted empty cell always is. */
const parserNull = ({ nullValues = [] }: Reading): string => (nullValues.includes('') ? '' : (nullValues[0] ?? '\0'));

/** For a file and for a message alike. */
export function csvDialect(reading: Reading): Setting[] {
  const { separator = ',', quote = '"', escape = quote, trim } = reading;
  return [
    ...when(separator !== ',', setting('sep', separator === '\\' ? '\\\\' : separator)),
    ...when(quote !== '"', setting('quote', quote)),
    ...when(escape !== '\\', setting('escape', escape)),
    ...when(trim, setting('ignoreLeadingWhiteSpace', true), setting('ignoreTrailingWhiteSpace', true)),
    ...when(parserNull(reading), setting('nullValue', parserNull(reading), 'A quoted empty cell stays empty text.')),
  ];
}

function plainNumber(text: string, { decimalMark, groupMark }: Reading): string {
  const mark = groupMark && GROUP_MARKS[groupMark];
  // Only where it groups thousands, so that 1.5 among decimal commas never becomes 15.
  const grouping = `(?<!^[-+]?0)${mark}(?=(\\d{2,3}${mark})*\\d{3}(\\D|$))`;
  const ungrouped = mark ? `regexp_replace(${text}, ${quoteString(grouping)}, '')` : text;
  return decimalMark === ',' ? `replace(${ungrouped}, ',', '.')` : ungrouped;
}

function conversion(text: string, column: Column, reading: Reading, ansi: boolean): string {
  const { type } = column;
  if (type.kind === 'string') return text;
  if (isNested(type)) return `from_json(${text}, ${quoteString(ddlType(type))}, map('mode', 'FAILFAST'))`;
  const pattern = readingOf(column, reading)?.pattern;
  if (!pattern) return `try_cast(${isNumeric(type) ? plainNumber(text, reading) : text} AS ${ddlType(type)})`;
  const parsed = `${ansi ? 'try_' : ''}to_timestamp(trim(${text}), ${quoteString(pattern)})`;
  return type.kind === 'timestamp' ? parsed : `CAST(${parsed} AS ${ddlType(type)})`;
}

export interface Cell {
  /** The column's value, from its text. Null where the text does not fit. */
  value: string;
  /** True where the text is no spelling of null. */
  isFilled: string;
}

export function readCell(text: string, column: Column, reading: Reading, ansi: boolean): Cell {
  const isText = column.type.kind === 'string';
  const spellings = [...(reading.nullValues ?? []), ...(readingOf(column, reading)?.nullValues ?? [])];
  const nulls = [...new Set(spellings)].filter(
    (spelling) => spelling !== '' && !(isText && spelling === parserNull(reading)),
  );
  const listed = (isText ? nulls : ['', ...nulls]).map(quoteString);
  const subject = isText ? text : `trim(${text})`;
  const isFilled = listed.length === 1 ? `${subject} <> ${listed[0]}` : `${subject} NOT IN (${listed.join(', ')})`;
  const value = conversion(text, column, reading, ansi);
  // A cast makes null of most spellings by itself, but not of one such as -1 or nan.
  const needsTest = isText
    ? nulls.length > 0
    : nulls.some((spelling) => /\d|^(nan|inf.*|[tfyn]|no|yes)$/i.test(spelling));
  return { value: needsTest ? `if(${isFilled}, ${value}, NULL)` : value, isFilled };
}
