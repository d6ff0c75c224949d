import { daysInMonth, SECONDS_PER_DAY, toDays } from '../../schema/calendar';
import type { DataType } from '../../schema/types';

/** Digits past the microsecond must be zeros, or a timestamp would lose them. */
const ISO_TIME =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,6}0{0,3})?(?: ?(?:Z|UTC|[-+](?:0\d|1[0-4])(?::?[0-5]\d)?))?)?)?$/;
const OFFSET = /([-+])(\d\d):?(\d\d)?$/;
const DATE_LENGTH = 10;
const CLOCK_END = 19;

const twoDigits = (text: string, at: number): number => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;

/** Whether this is a real date or time in the ISO 8601 forms that Spark's CAST reads. */
export function isIsoTime(text: string): boolean {
  if (!ISO_TIME.test(text)) return false;
  const day = twoDigits(text, 8);
  return day <= 28 || day <= daysInMonth(Number(text.slice(0, 4)), twoDigits(text, 5));
}

/** For text that `isIsoTime` accepts: milliseconds since 1970, in UTC unless it names a zone. A quick key to sort by. */
export function isoMillis(text: string): number {
  const days = toDays(twoDigits(text, 0) * 100 + twoDigits(text, 2), twoDigits(text, 5), twoDigits(text, 8));
  const field = (at: number) => (text.length > at ? twoDigits(text, at) : 0);
  let micros = 0;
  let at = CLOCK_END;
  if (text[at] === '.') {
    for (let weight = 1e5, digit; (digit = text.charCodeAt(++at) - 48) >= 0 && digit <= 9; weight /= 10)
      micros += digit * weight;
  }
  const zone = at + 1 < text.length ? OFFSET.exec(text) : null;
  const offset = zone ? Number(`${zone[1]}60`) * (Number(zone[2]) * 60 + Number(zone[3] ?? 0)) : 0;
  return (days * SECONDS_PER_DAY + field(11) * 3600 + field(14) * 60 + field(17) - offset) * 1000 + micros / 1000;
}

export function isoTimeType(texts: readonly string[]): DataType | undefined {
  if (!texts.every(isIsoTime)) return undefined;
  return { kind: texts.every((text) => text.length === DATE_LENGTH) ? 'date' : 'timestamp' };
}
