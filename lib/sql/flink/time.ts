/** Flink has no arithmetic on microseconds, and rounds times before 1970 the wrong way, so these go through text. */
import type { DataType } from '../../schema/types';
import { flinkString } from './text';

const SECONDS = "'yyyy-MM-dd HH:mm:ss'";

export const isUtc = (timeZone: string): boolean => ['UTC', 'Etc/UTC', 'GMT', '+00:00'].includes(timeZone);

/** What a clock in the design's zone shows, to the second. */
export function localTime(sql: string, { kind }: DataType, timeZone: string): string {
  if (kind === 'date') return `CAST(${sql} AS TIMESTAMP(6))`;
  if (kind !== 'timestamp' || isUtc(timeZone)) return sql;
  const zone = flinkString(timeZone.replace(/^(?=[+-])/, 'GMT'));
  return `CAST(CONVERT_TZ(DATE_FORMAT(${sql}, ${SECONDS}), 'UTC', ${zone}) AS TIMESTAMP(6))`;
}

export const dateOf = (time: string): string => `CAST(DATE_FORMAT(${time}, 'yyyy-MM-dd') AS DATE)`;

/** `digits` is the number of decimal places of a second that the count has. */
export function fromEpoch(count: string, digits: 0 | 3 | 6): string {
  if (digits < 6) return `CAST(TO_TIMESTAMP_LTZ(${count}, ${digits}) AS TIMESTAMP(6))`;
  const micros = `MOD(MOD(${count}, 1000000) + 1000000, 1000000)`;
  const second = `DATE_FORMAT(TO_TIMESTAMP_LTZ((${count} - ${micros}) / 1000000, 0), ${SECONDS})`;
  return `CAST(${second} || '.' || LPAD(CAST(${micros} AS STRING), 6, '0') AS TIMESTAMP(6))`;
}

export function toEpoch(time: string, digits: 0 | 3 | 6): string {
  const seconds = `UNIX_TIMESTAMP(DATE_FORMAT(${time}, ${SECONDS}))`;
  if (digits === 0) return seconds;
  return `(${seconds} * ${10 ** digits} + CAST(DATE_FORMAT(${time}, '${'S'.repeat(digits)}') AS BIGINT))`;
}

/** ISO 8601 text, with or without an offset such as Z or +05:30. Any other text stops the job. */
export function parseTime(text: string, { kind }: DataType): string {
  const clock = `CAST(REGEXP_REPLACE(REPLACE(${text}, 'T', ' '), '(Z|[+-]\\d\\d:\\d\\d)$', '') AS TIMESTAMP(6))`;
  if (kind === 'timestamp_ntz') return clock;
  const offset = `REGEXP_EXTRACT(${text}, '[+-]\\d\\d:\\d\\d$', 0)`;
  const minutes = `CAST(LEFT(${offset}, 3) AS INT) * 60 + CAST(REGEXP_REPLACE(${offset}, '\\d\\d:', '') AS INT)`;
  return `TIMESTAMPADD(MINUTE, -COALESCE(${minutes}, 0), ${clock})`;
}
