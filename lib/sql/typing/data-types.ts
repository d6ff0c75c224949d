import { printType } from '../../schema/type-text';
import { MAX_DECIMAL_PRECISION, isNested, isTimestamp, type DataType, type DecimalType } from '../../schema/types';

export const VOID: DataType = { kind: 'void' };
export const BOOLEAN: DataType = { kind: 'boolean' };
export const INT: DataType = { kind: 'int' };
export const BIGINT: DataType = { kind: 'bigint' };
export const DOUBLE: DataType = { kind: 'double' };
export const STRING: DataType = { kind: 'string' };
export const DATE: DataType = { kind: 'date' };
export const TIMESTAMP: DataType = { kind: 'timestamp' };

export const arrayOf = (element: DataType): DataType => ({ kind: 'array', element });
export const mapOf = (key: DataType, value: DataType): DataType => ({ kind: 'map', key, value });
export const interval = (units: string): DataType => ({ kind: 'interval', units });

/** Cut down to what a decimal can hold. */
export const decimal = (precision: number, scale: number): DecimalType => ({
  kind: 'decimal',
  precision: Math.min(precision, MAX_DECIMAL_PRECISION),
  scale: Math.min(scale, MAX_DECIMAL_PRECISION),
});

export const INTEGRAL_BITS: Readonly<Record<string, number>> = { tinyint: 8, smallint: 16, int: 32, bigint: 64 };
const INTEGRAL_DIGITS: Record<string, number> = { tinyint: 3, smallint: 5, int: 10, bigint: 20 };

/** The decimal that holds a whole number or a decimal. */
export const asDecimal = (type: DataType): DecimalType =>
  type.kind === 'decimal' ? type : decimal(INTEGRAL_DIGITS[type.kind]!, 0);

export const isDatetime = (type: DataType): boolean => type.kind === 'date' || isTimestamp(type);
export const isYearMonth = (type: DataType): boolean => type.kind === 'interval' && /year|month/.test(type.units);
export const isAtomic = (type: DataType): boolean => !isNested(type) && type.kind !== 'void';

export function partsOf(type: DataType): DataType[] {
  if (type.kind === 'array') return [type.element];
  if (type.kind === 'map') return [type.key, type.value];
  return type.kind === 'struct' ? type.fields.map((field) => field.type) : [];
}

export const containsKind = (type: DataType, kind: DataType['kind']): boolean =>
  type.kind === kind || partsOf(type).some((part) => containsKind(part, kind));

/** Spark cannot compare, sort or group maps. */
export const isOrderable = (type: DataType): boolean => !containsKind(type, 'map');

/** Nullability aside, and with `byName` off, the names of fields too. */
export function sameType(a: DataType, b: DataType, byName = true): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind) return false;
  if (a.kind === 'decimal' || a.kind === 'interval') return printType(a) === printType(b);
  if (!isNested(a)) return true;
  const [left, right] = [partsOf(a), partsOf(b)];
  return (
    left.length === right.length &&
    (!byName || sameNames(a, b)) &&
    left.every((part, at) => sameType(part, right[at]!, byName))
  );
}

export const sameNames = (a: DataType, b: DataType): boolean =>
  a.kind !== 'struct' ||
  b.kind !== 'struct' ||
  a.fields.every(({ name }, at) => name.toLowerCase() === b.fields[at]?.name.toLowerCase());

/** For messages, where a wide struct would drown the rest. */
export function briefType(type: DataType): string {
  const text = printType(type);
  return text.length > 60 ? type.kind : text;
}
