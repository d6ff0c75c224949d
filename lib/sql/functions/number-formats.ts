import { absolute, decimalText, rescale, powerOfTen } from '../../schema/decimals';
import { isFloating, isIntegral, type DataType } from '../../schema/types';
import type { Value } from '../../schema/values';
import type { Run } from '../evaluation/run';
import { unsupported } from '../problems';
import { INTEGRAL_BITS } from '../typing/data-types';
import { typeOf, type Family } from './definition';
import { decimalOfDouble, divideToEven } from './math';

const grouped = (text: string): string => text.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
const signOf = (value: number | bigint): string => (value < 0 || Object.is(value, -0) ? '-' : '');
const MAX_PLACES = 100;

function formatNumber(value: number | bigint, type: DataType, places: number): string | null {
  if (places < 0) return null;
  if (!Number.isFinite(Number(value)) || places > MAX_PLACES)
    unsupported(`format_number of ${value} to ${places} places`);
  const [unscaled, scale] = isFloating(type)
    ? decimalOfDouble(value as number)
    : [BigInt(value), type.kind === 'decimal' ? type.scale : 0];
  const [size, unit] = [absolute(unscaled), powerOfTen(Math.max(scale - places, 0))];
  // A double that prints as a tie is rounded by its exact binary value, as toFixed does.
  const isFalseTie =
    isFloating(type) && (size % unit) * 2n === unit && !Number.isInteger((value as number) * 2 ** scale);
  const digits = isFalseTie
    ? Math.abs(value as number).toFixed(places)
    : decimalText(divideToEven(size, unit) * powerOfTen(Math.max(places - scale, 0)), places);
  return signOf(value) + grouped(digits);
}

function converted(value: Value, type: DataType, conversion: string, precision: number | undefined, run: Run): string {
  if (value === null) return 'null'.slice(0, precision);
  if (conversion === 's' && (isIntegral(type) || isFloating(type) || type.kind === 'string' || type.kind === 'boolean'))
    return run.text(value, type).slice(0, precision);
  if (conversion === 'd' && isIntegral(type)) return String(value);
  if (conversion === 'x' && isIntegral(type))
    return BigInt.asUintN(INTEGRAL_BITS[type.kind]!, BigInt(value as number)).toString(16);
  if (conversion !== 'f' || !isFloating(type) || !Number.isFinite(value))
    return unsupported(`%${conversion} of this ${type.kind} in format_string`);
  const [unscaled, scale] = decimalOfDouble(value as number);
  return signOf(value as number) + decimalText(rescale(absolute(unscaled), scale, precision ?? 6), precision ?? 6);
}

function formatString(format: string, values: Value[], types: DataType[], run: Run): string {
  let next = 0;
  return format.replace(
    /%(?:%|(-|0|,)?([1-9]\d{0,3})?(?:\.(\d\d?))?([sdxf]))?/g,
    (all, flag?: string, width?: string, precision?: string, conversion?: string) => {
      if (all === '%%') return '%';
      const isOdd =
        (flag && flag !== ',' && !width) ||
        (flag && flag !== '-' && conversion === 's') ||
        (precision && /[dx]/.test(conversion!)) ||
        (flag === ',' && conversion === 'x');
      if (!conversion || isOdd || next >= values.length) unsupported('this format of format_string');
      const value = values[next]!;
      const plain = converted(
        value,
        types[next++]!,
        conversion,
        precision === undefined ? undefined : Number(precision),
        run,
      );
      const text = flag === ',' ? grouped(plain) : plain;
      const missing = Math.max(Number(width ?? 0) - text.length, 0);
      if (flag === '0' && value !== null) return text.replace(/^-?/, `$&${'0'.repeat(missing)}`);
      return flag === '-' ? text + ' '.repeat(missing) : ' '.repeat(missing) + text;
    },
  );
}

export const numberFormats: Family = {
  format_number: {
    takes: 'value: numeric, places: int|string',
    exact: true,
    coerce: (args, site) =>
      typeOf(args, 1).kind === 'string' ? unsupported('format_number with a pattern', site) : args,
    returns: 'string',
    nullable: true,
    prepare:
      ({ args }) =>
      (value: number | bigint, places: number) =>
        formatNumber(value, typeOf(args), places),
  },
  'format_string, printf': {
    takes: 'format: string, ...values: any',
    returns: 'string',
    nullable: ([format]) => format!.nullable,
    takesNulls: true,
    prepare:
      ({ args }, run) =>
      (format: string | null, ...values: Value[]) =>
        format &&
        formatString(
          format,
          values,
          args.slice(1).map(({ type }) => type),
          run,
        ),
  },
};
