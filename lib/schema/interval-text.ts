import { fractionText, twoDigits } from './time-text';
import type { IntervalType } from './types';
import type { Value } from './values';

export const MICROS_PER: Readonly<Record<string, bigint>> = {
  day: 86_400_000_000n,
  hour: 3_600_000_000n,
  minute: 60_000_000n,
  second: 1_000_000n,
};
export const DAY_TIME_UNITS = Object.keys(MICROS_PER);

function yearMonthText(months: number, units: string): string {
  const years = Math.floor(months / 12);
  return units === 'month' ? `${months}` : units === 'year' ? `${years}` : `${years}-${months % 12}`;
}

function dayTimeText(micros: bigint, units: string): string {
  const [first, last = first] = units.split(' to ');
  let rest = micros;
  let text = '';
  for (const unit of DAY_TIME_UNITS.slice(DAY_TIME_UNITS.indexOf(first!), DAY_TIME_UNITS.indexOf(last!) + 1)) {
    const count = rest / MICROS_PER[unit]!;
    rest %= MICROS_PER[unit]!;
    text += (unit === first ? '' : unit === 'hour' ? ' ' : ':') + (unit === 'day' ? count : twoDigits(count));
  }
  return last === 'second' ? text + fractionText(Number(rest)) : text;
}

/** A year-month interval is held as a number of months, and a day-time interval as a bigint of microseconds. */
export function intervalText(value: Value, { units }: IntervalType): string {
  const negative = (value as number | bigint) < 0;
  const size =
    typeof value === 'bigint'
      ? dayTimeText(negative ? -value : value, units)
      : yearMonthText(Math.abs(value as number), units);
  return `INTERVAL '${negative ? '-' : ''}${size}' ${units.toUpperCase()}`;
}
