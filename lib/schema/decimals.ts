import { MAX_DECIMAL_PRECISION, type DecimalType } from './types';

const POWERS = Array.from({ length: 80 }, (_, exponent) => 10n ** BigInt(exponent));

export const powerOfTen = (exponent: number): bigint => POWERS[exponent] ?? 10n ** BigInt(exponent);

export const absolute = (value: bigint): bigint => (value < 0n ? -value : value);

/** Rounds half away from zero. */
export function divideRounding(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  if (absolute(dividend % divisor) * 2n < absolute(divisor)) return quotient;
  return dividend < 0n === divisor < 0n ? quotient + 1n : quotient - 1n;
}

export const rescale = (unscaled: bigint, from: number, to: number): bigint =>
  to >= from ? unscaled * powerOfTen(to - from) : divideRounding(unscaled, powerOfTen(from - to));

export const fitsPrecision = (unscaled: bigint, precision: number): boolean =>
  absolute(unscaled) < powerOfTen(precision);

export function decimalText(unscaled: bigint, scale: number): string {
  if (scale === 0) return unscaled.toString();
  const digits = absolute(unscaled)
    .toString()
    .padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** BigDecimal.toString, which turns to an exponent below 0.000001. */
export function javaDecimalText(unscaled: bigint, scale: number): string {
  const digits = absolute(unscaled).toString();
  const exponent = digits.length - 1 - scale;
  if (exponent >= -6) return decimalText(unscaled, scale);
  return `${decimalText(unscaled, digits.length - 1)}E${exponent}`;
}

/** Undefined where the text is no number, or too large for the type. */
export function parseDecimal(text: string, { precision, scale }: DecimalType): bigint | undefined {
  const match = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,9}))?$/.exec(text);
  if (!match) return undefined;
  const fraction = match[3] ?? '';
  const digits = (match[2] + fraction).replace(/^0+/, '');
  const wholeDigits = digits.length - fraction.length + Number(match[4] ?? 0);
  if (digits === '' || wholeDigits < -scale) return wholeDigits < MAX_DECIMAL_PRECISION ? 0n : undefined;
  if (wholeDigits > precision - scale) return undefined;
  // One digit past the scale decides the rounding.
  const kept = digits.slice(0, wholeDigits + scale + 1);
  const unscaled = rescale(BigInt(match[1] + kept), kept.length - wholeDigits, scale);
  return fitsPrecision(unscaled, precision) ? unscaled : undefined;
}
