import { DAY_TIME_UNITS } from '../../schema/interval-text';
import {
  isFloating,
  isIntegral,
  isNested,
  isNumeric,
  MAX_DECIMAL_PRECISION,
  type DataType,
  type DecimalType,
} from '../../schema/types';
import { isAnsi, isSince, type SqlContext } from '../context';
import { fitsDecimal, mayGiveNull, numericRank } from './casts';
import {
  arrayOf,
  asDecimal,
  BIGINT,
  decimal,
  DOUBLE,
  interval,
  isAtomic,
  isDatetime,
  isYearMonth,
  mapOf,
  partsOf,
  sameNames,
  sameType,
  STRING,
  TIMESTAMP,
  VOID,
} from './data-types';

type Widen = (a: DataType, b: DataType) => DataType | undefined;

function widenParts(a: DataType, b: DataType, widen: Widen): DataType | undefined {
  const [left, right] = [partsOf(a), partsOf(b)];
  if (a.kind !== b.kind || left.length !== right.length || !sameNames(a, b)) return undefined;
  const parts = left.map((part, at) => widen(part, right[at]!));
  if (!parts.every((part) => part !== undefined)) return undefined;
  if (a.kind === 'map' && [left, right].some(([key]) => mayGiveNull(key!, parts[0]!))) return undefined;
  if (a.kind !== 'struct' || b.kind !== 'struct')
    return a.kind === 'array' ? arrayOf(parts[0]!) : mapOf(parts[0]!, parts[1]!);
  const fields = a.fields.map(({ name, nullable }, at) => ({
    name,
    type: parts[at]!,
    nullable: nullable || b.fields[at]!.nullable || !sameType(left[at]!, right[at]!),
  }));
  return { kind: 'struct', fields };
}

function widerInterval(units: string[]): DataType {
  const fields = ['year', 'month', ...DAY_TIME_UNITS].filter((field) => units.some((text) => text.includes(field)));
  return interval(fields.length > 1 ? `${fields[0]} to ${fields.at(-1)}` : fields[0]!);
}

/** The type that holds both with no change of family. */
export function tightestType(a: DataType, b: DataType, context: SqlContext): DataType | undefined {
  if (a === b || b.kind === 'void') return a;
  if (a.kind === 'void') return b;
  if (isNested(a)) return widenParts(a, b, (x, y) => tightestType(x, y, context));
  if (sameType(a, b)) return a;
  if (isIntegral(a) && fitsDecimal(a, b)) return b;
  if (isIntegral(b) && fitsDecimal(b, a)) return a;
  if (numericRank(a) >= 0 && numericRank(b) >= 0) {
    const wider = numericRank(a) > numericRank(b) ? a : b;
    return wider.kind === 'float' && isAnsi(context) ? DOUBLE : wider;
  }
  if (isDatetime(a) && isDatetime(b)) return a.kind === 'date' ? b : b.kind === 'date' ? a : TIMESTAMP;
  const areIntervals = a.kind === 'interval' && b.kind === 'interval';
  return areIntervals && isYearMonth(a) === isYearMonth(b) ? widerInterval([a.units, b.units]) : undefined;
}

/** Past 38 digits, Spark 3 gives up whole digits and Spark 4 gives up the fraction. */
export function widerDecimal(a: DecimalType, b: DecimalType, context: SqlContext): DecimalType {
  const scale = Math.max(a.scale, b.scale);
  const whole = Math.max(a.precision - a.scale, b.precision - b.scale);
  return decimal(whole + scale, isSince(context, '4.0') ? Math.min(scale, MAX_DECIMAL_PRECISION - whole) : scale);
}

/** What text becomes, in ANSI mode, beside a value of another type. */
export function ansiTypeForText(other: DataType): DataType | undefined {
  if (isNumeric(other)) return isIntegral(other) ? BIGINT : DOUBLE;
  return isAtomic(other) && other.kind !== 'interval' ? other : undefined;
}

export function widerType(a: DataType, b: DataType, context: SqlContext, promoteText = true): DataType | undefined {
  if (a !== b && isNested(a) && isNested(b)) return widenParts(a, b, (x, y) => widerType(x, y, context, promoteText));
  const tightest = tightestType(a, b, context);
  if (tightest) return tightest;
  if (isNumeric(a) && isNumeric(b)) {
    return isFloating(a) || isFloating(b) ? DOUBLE : widerDecimal(asDecimal(a), asDecimal(b), context);
  }
  const other = a.kind === 'string' ? b : b.kind === 'string' ? a : undefined;
  if (!other || !promoteText) return undefined;
  if (isAnsi(context)) return ansiTypeForText(other);
  return isAtomic(other) && other.kind !== 'binary' && other.kind !== 'boolean' ? STRING : undefined;
}

const isText = (type: DataType): boolean => type.kind === 'string' || (type.kind === 'array' && isText(type.element));

/** The one type for the branches of a CASE, the items of an array and the like. */
export function commonType(types: DataType[], context: SqlContext, promoteText = true): DataType | undefined {
  const ordered = isAnsi(context) ? types : [...types.filter(isText), ...types.filter((type) => !isText(type))];
  return ordered.reduce<DataType | undefined>(
    (wide, type) => wide && widerType(wide, type, context, promoteText),
    VOID,
  );
}
