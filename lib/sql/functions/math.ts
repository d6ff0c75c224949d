import { floorDivide } from '../../schema/calendar';
import { absolute, decimalText, divideRounding, fitsPrecision, powerOfTen } from '../../schema/decimals';
import { floatingText, parseFloating } from '../../schema/floating-text';
import { isFloating, type DataType, type DecimalType } from '../../schema/types';
import type { Value } from '../../schema/values';
import { doubleToLong, narrow } from '../evaluation/casts';
import type { Run } from '../evaluation/run';
import { fail, unsupported } from '../problems';
import type { Call, Expression } from '../tree';
import { convert } from '../typing/casts';
import { asDecimal, BIGINT, briefType, decimal } from '../typing/data-types';
import { requireConstant, typeOf, type CallSite, type Family, type FunctionDefinition } from './definition';

type Division = (dividend: bigint, divisor: bigint) => bigint;

export const divideToEven: Division = (dividend, divisor) => {
  const quotient = dividend / divisor;
  return absolute(dividend % divisor) * 2n === divisor && quotient % 2n === 0n
    ? quotient
    : divideRounding(dividend, divisor);
};
const ceilDivide: Division = (dividend, divisor) => -floorDivide(-dividend, divisor);

/** A double as the decimal that Java prints for it: unscaled value and scale. */
export function decimalOfDouble(value: number): [bigint, number] {
  const [digits, exponent = 0] = floatingText(value, 'double').split('E');
  const scale = digits!.split('.')[1]!.length - Number(exponent);
  const unscaled = BigInt(digits!.replace('.', ''));
  return scale < 0 ? [unscaled * powerOfTen(-scale), 0] : [unscaled, scale];
}

/** Keeps the scale. */
const rounded = (unscaled: bigint, scale: number, places: number, divide: Division): bigint =>
  places >= scale ? unscaled : divide(unscaled, powerOfTen(scale - places)) * powerOfTen(scale - places);

const MAX_PLACES = 400;

function roundedType([value, digits]: Expression[], site: CallSite): DataType {
  const places = requireConstant(digits!, site, 'the number of places') as number | null;
  if (places === null || Math.abs(places) > MAX_PLACES) unsupported('this number of places', digits);
  const { type } = value!;
  if (type.kind !== 'decimal') return type;
  const whole = type.precision - type.scale + 1;
  const scale = Math.min(type.scale, places);
  return places < 0 ? decimal(Math.max(whole, 1 - places), 0) : decimal(whole + scale, scale);
}

function rounder(divide: Division, { type, args }: Call, run: Run): (value: never, places: number) => Value {
  const overflow = `The rounded value overflows ${briefType(type)}`;
  if (type.kind === 'float' || type.kind === 'double') {
    return (value: number, places) => {
      if (!Number.isFinite(value)) return value;
      const [unscaled, scale] = decimalOfDouble(value);
      return parseFloating(decimalText(rounded(unscaled, scale, places, divide), scale), type.kind as 'double')!;
    };
  }
  if (type.kind !== 'decimal')
    return (value: number | bigint, places) =>
      narrow(rounded(BigInt(value), 0, places, divide), type, run.ansi) ?? fail(overflow);
  const { scale } = typeOf(args) as DecimalType;
  return (value: bigint, places) => {
    const result = rounded(value, scale, places, divide) / powerOfTen(scale - type.scale);
    return fitsPrecision(result, type.precision) ? result : fail(overflow);
  };
}

const rounding = (divide: Division): FunctionDefinition => ({
  takes: 'value: numeric, places: int = 0',
  returns: roundedType,
  nullable: true,
  prepare: (call, run) => rounder(divide, call, run),
});

const toWhole = (divide: Division, ofDouble: (value: number) => number): FunctionDefinition => ({
  takes: 'value: numeric, places?: int',
  coerce([value, places], site) {
    if (!places) return [value!];
    if (isFloating(value!.type) || places.kind === 'cast')
      unsupported(`${site.name} of these types with a number of places`, site);
    return [convert(value!, asDecimal(value!.type)), places];
  },
  returns(args, site) {
    const type = typeOf(args);
    if (args.length > 1) return roundedType(args, site);
    return type.kind !== 'decimal' ? BIGINT : type.scale === 0 ? type : decimal(type.precision - type.scale + 1, 0);
  },
  nullable: true,
  shown: (args, { written }) =>
    `${args.length > 1 || written === 'ceiling' ? written : written.toUpperCase()}(${args.join(', ')})`,
  prepare(call, run) {
    if (call.type.kind !== 'decimal')
      return (value: number | bigint) => (typeof value === 'bigint' ? value : doubleToLong(ofDouble(value)));
    const round = rounder(divide, call, run);
    return (value: never, places: number = 0) => round(value, places);
  },
});

/** Java's and JavaScript's powers can differ in the last digit, so only those with one right answer are given. */
function power(base: number, exponent: number): number {
  if (exponent === 0 || exponent === 1) return exponent === 0 ? 1 : base;
  if (exponent === 2 || exponent === -1) return exponent === 2 ? base * base : 1 / base;
  if (exponent === 0.5 && base > 0) return Math.sqrt(base);
  const isWhole =
    Number.isInteger(base) &&
    base !== 0 &&
    Number.isInteger(exponent) &&
    exponent > 0 &&
    Math.abs(base) ** exponent < 2 ** 63;
  const exact = isWhole ? BigInt(base) ** BigInt(exponent) : undefined;
  return exact !== undefined && BigInt(Number(exact)) === exact
    ? Number(exact)
    : unsupported('a power that is not exact');
}

const ofDouble = (value: (value: number) => number | null, shown?: string): FunctionDefinition => ({
  takes: 'value: double',
  returns: 'double',
  nullable: true,
  shown,
  value,
});

export const math: Family = {
  round: rounding(divideRounding),
  bround: rounding(divideToEven),
  floor: toWhole(floorDivide, Math.floor),
  'ceil, ceiling': toWhole(ceilDivide, Math.ceil),
  rint: ofDouble((value) => (Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value))),
  sign: ofDouble(Math.sign),
  signum: ofDouble(Math.sign, 'SIGNUM'),
  sqrt: ofDouble(Math.sqrt, 'SQRT'),
  'power, pow': {
    takes: 'base: double, exponent: double',
    returns: 'double',
    shown: (args, { written }) => `${written === 'pow' ? written : 'POWER'}(${args.join(', ')})`,
    value: power,
  },
};
