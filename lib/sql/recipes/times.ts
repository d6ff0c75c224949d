import { findColumn, isIntegral, isTimestamp, type DataType } from '../../schema/types';
import type { SqlContext } from '../context';
import { quoteName, quoteString } from '../quoting';
import { addColumn } from './columns';
import { outline } from './select-edits';

export const EPOCH_UNITS = ['seconds', 'millis', 'micros'] as const;
export type EpochUnit = (typeof EPOCH_UNITS)[number];

export interface DatePartition {
  column: string;
  as: string;
  /** yyyy-MM-dd unless stated. */
  pattern?: string;
  /** For a number, or for text that holds one. A number with no unit is taken as milliseconds. */
  epochUnit?: EpochUnit;
}

function timeOf(name: string, type: DataType | undefined, epochUnit?: EpochUnit): string {
  if (type && (isTimestamp(type) || type.kind === 'date')) return name;
  if (!epochUnit && (!type || type.kind === 'string')) return `CAST(${name} AS timestamp)`;
  return `timestamp_${epochUnit ?? 'millis'}(${type && isIntegral(type) ? name : `CAST(${name} AS bigint)`})`;
}

/** Adds the day, or whatever the pattern keeps, in the session's time zone. */
export function datePartition(
  sql: string,
  context: SqlContext,
  { column, as, pattern = 'yyyy-MM-dd', epochUnit }: DatePartition,
): string {
  const time = timeOf(quoteName(column), findColumn(outline(sql, context).columns, column)?.type, epochUnit);
  return addColumn(sql, context, { expression: `date_format(${time}, ${quoteString(pattern)})`, as });
}

/** A column as a whole number, and the most digits that it can have. */
function asWholeNumber(name: string, type: DataType | undefined): [string, number] {
  if (type?.kind === 'timestamp') return [`unix_micros(${name})`, 19];
  // A cast would go through the session's zone, where the hour that the clocks skip is out of order.
  if (type?.kind === 'timestamp_ntz')
    return [
      `(unix_date(CAST(${name} AS date)) * 86400000000 + hour(${name}) * 3600000000 + minute(${name}) * 60000000L + CAST(extract(SECOND FROM ${name}) * 1000000 AS bigint))`,
      19,
    ];
  if (type?.kind === 'date') return [`unix_date(${name})`, 10];
  if (type?.kind === 'decimal')
    return [
      type.scale === 0
        ? name
        : `CAST(replace(CAST(${name} + ${10n ** BigInt(type.precision - type.scale)} AS string), '.') AS decimal(38,0))`,
      type.precision + 1,
    ];
  return type && isIntegral(type) ? [name, type.kind === 'bigint' ? 19 : 10] : [`CAST(${name} AS bigint)`, 19];
}

/** Text of a fixed width that sorts as the column does. NULL comes first. */
function sortableText(name: string, type: DataType | undefined, isLast: boolean): string {
  if (type?.kind === 'string') return isLast ? `coalesce(${name}, '')` : `concat(coalesce(${name}, ''), ' ')`;
  const [number, digits] = asWholeNumber(name, type);
  // Adding a power of ten makes a negative number positive, and keeps the order.
  return `coalesce(lpad(CAST(${number} + 1${'0'.repeat(digits)}BD AS string), ${digits + 1}, '0'), '${'0'.repeat(digits + 1)}')`;
}

/**
 * One value that sorts as the columns do, the first one foremost. It is text, because a time in microseconds and a
 * 64-bit offset together need more digits than a decimal has. Text among the columns sorts as text.
 */
export function combineOrdering(
  sql: string,
  context: SqlContext,
  { columns, as }: { columns: string[]; as: string },
): string {
  const known = outline(sql, context).columns;
  const parts = columns.map((name, at) =>
    sortableText(quoteName(name), findColumn(known, name)?.type, at === columns.length - 1),
  );
  return addColumn(sql, context, { expression: `concat_ws('-', ${parts.join(', ')})`, as });
}
