import { decimalText, javaDecimalText, parseDecimal } from './decimals';
import { floatingText, parseFloating } from './floating-text';
import { intervalText } from './interval-text';
import { dateText, localTimeText, parseDate, parseTimestamp } from './time-text';
import { toLocal, zoneNamed } from './time-zones';
import type { Column, DataType } from './types';
import type { Row, Table, TextRow, TextValue, Value } from './values';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export const toUtf8 = (text: string): Uint8Array => encoder.encode(text);
export const fromUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes);

/** Spark's cast to string. Outside ANSI mode, so before Spark 4, a tiny decimal has an exponent, as in 0E-10. */
export function scalarText(value: Value, type: DataType, timeZone: string, ansi = true): string | null {
  if (value === null) return null;
  const inner = (item: Value | undefined, itemType: DataType): string =>
    scalarText(item ?? null, itemType, timeZone, ansi) ?? 'null';
  switch (type.kind) {
    case 'float':
    case 'double':
      return floatingText(value as number, type.kind);
    case 'decimal':
      return (ansi ? decimalText : javaDecimalText)(value as bigint, type.scale);
    case 'binary':
      return fromUtf8(value as Uint8Array);
    case 'date':
      return dateText(value as number);
    case 'timestamp':
      return localTimeText(toLocal(value as bigint, zoneNamed(timeZone)));
    case 'timestamp_ntz':
      return localTimeText(value as bigint);
    case 'interval':
      return intervalText(value, type);
    case 'array':
      return `[${(value as Row).map((item) => inner(item, type.element)).join(', ')}]`;
    case 'map':
      return `{${(value as Row[]).map(([key, item]) => `${inner(key, type.key)} -> ${inner(item, type.value)}`).join(', ')}}`;
    case 'struct':
      return `{${type.fields.map((field, at) => inner((value as Row)[at], field.type)).join(', ')}}`;
    default:
      return String(value);
  }
}

function toTextRow(row: Row, columns: Column[], timeZone: string, ansi: boolean): TextRow {
  let texts: TextRow = {};
  columns.forEach(({ name, type }, at) => {
    const text = toTextValue(row[at] ?? null, type, timeZone, ansi);
    // Assigning to __proto__ would set the prototype.
    if (name === '__proto__') texts = { ...texts, [name]: text };
    else texts[name] = text;
  });
  return texts;
}

/** Keeps the shape: an array is a list, and a struct or a map is an object. */
export function toTextValue(value: Value, type: DataType, timeZone: string, ansi = true): TextValue {
  if (value === null || typeof value === 'string') return value;
  if (type.kind === 'array') return (value as Row).map((item) => toTextValue(item, type.element, timeZone, ansi));
  if (type.kind === 'struct') return toTextRow(value as Row, type.fields, timeZone, ansi);
  if (type.kind !== 'map') return scalarText(value, type, timeZone, ansi);
  return Object.fromEntries(
    (value as [Value, Value][]).map(([key, item]) => [
      scalarText(key, type.key, timeZone, ansi),
      toTextValue(item, type.value, timeZone, ansi),
    ]),
  );
}

export const toTextRows = ({ columns, rows }: Table, timeZone: string, limit = Infinity, ansi = true): TextRow[] =>
  rows.slice(0, limit).map((row) => toTextRow(row, columns, timeZone, ansi));

/** Drops spaces and control characters from both ends. Numbers with a fraction are read by Java, which keeps DEL. */
export function trimControls(text: string, keepDelete = false): string {
  const isBlank = (code: number): boolean => code <= 32 || (code === 127 && !keepDelete);
  let [start, end] = [0, text.length];
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (end > start && isBlank(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

const WHOLE_NUMBER = /^[+-]?\d+$/;
const BOUNDS = { tinyint: 2 ** 7, smallint: 2 ** 15, int: 2 ** 31 };
const BOOLEANS = new Map([
  ...['t', 'true', 'y', 'yes', '1'].map((word) => [word, true] as const),
  ...['f', 'false', 'n', 'no', '0'].map((word) => [word, false] as const),
]);

/** Spark's cast from string, or undefined where it fails. As in ANSI mode, "1.5" is not a whole number. */
export function parseScalar(text: string, type: DataType, timeZone: string): Value | undefined {
  switch (type.kind) {
    case 'string':
      return text;
    case 'binary':
      return toUtf8(text);
    case 'boolean':
      return BOOLEANS.get(trimControls(text).toLowerCase());
    case 'tinyint':
    case 'smallint':
    case 'int': {
      const digits = trimControls(text);
      const value = WHOLE_NUMBER.test(digits) ? Number(digits) : NaN;
      return value >= -BOUNDS[type.kind] && value < BOUNDS[type.kind] ? value | 0 : undefined;
    }
    case 'bigint': {
      const digits = trimControls(text);
      if (!WHOLE_NUMBER.test(digits)) return undefined;
      const value = BigInt(digits);
      return digits.length < 19 || BigInt.asIntN(64, value) === value ? value : undefined;
    }
    case 'float':
    case 'double':
      return parseFloating(trimControls(text, true), type.kind);
    case 'decimal':
      return parseDecimal(trimControls(text, true), type);
    case 'date':
      return parseDate(trimControls(text));
    case 'timestamp':
      return parseTimestamp(trimControls(text), zoneNamed(timeZone));
    case 'timestamp_ntz':
      return parseTimestamp(trimControls(text));
    default:
      return undefined;
  }
}
