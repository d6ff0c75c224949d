import { daysInMonth } from '../../schema/calendar';
import type { DataType } from '../../schema/types';

/** Digits past the microsecond must be zeros, or a timestamp would lose them. */
const ISO_TIME =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d{1,6}0{0,3})?(?: ?(?:Z|UTC|[-+](?:0\d|1[0-4])(?::?[0-5]\d)?))?)?)?$/;
const DATE_LENGTH = 10;

const twoDigits = (text: string, at: number): number => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;

/** Whether this is a real date or time in the ISO 8601 forms that Spark's CAST reads. */
export function isIsoTime(text: string): boolean {
  if (!ISO_TIME.test(text)) return false;
  const day = twoDigits(text, 8);
  return day <= 28 || day <= daysInMonth(Number(text.slice(0, 4)), twoDigits(text, 5));
}

export function isoTimeType(texts: readonly string[]): DataType | undefined {
  if (!texts.every(isIsoTime)) return undefined;
  return { kind: texts.every((text) => text.length === DATE_LENGTH) ? 'date' : 'timestamp' };
}
