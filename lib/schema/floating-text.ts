/**
 * Floats and doubles as Java 8 to 18 print them. That is not always the shortest text that reads back:
 * 2e23 is "1.9999999999999998E23", and a large whole float keeps digits that mean nothing.
 */

interface Digits {
  digits: string;
  /** The power of ten of the first digit. */
  exponent: number;
}

/** The value is `mantissa` × 2^(`exponent` − 52), with the mantissa's top bit at 52. */
interface Binary {
  mantissa: bigint;
  exponent: number;
  /** How many bits the type has at this magnitude. */
  precision: number;
}

const view = new DataView(new ArrayBuffer(8));
const bitLength = (value: bigint): number => value.toString(2).length;

function toBinary(value: number, single: boolean): Binary {
  view.setFloat64(0, value);
  const bits = view.getBigUint64(0);
  const fraction = BigInt.asUintN(52, bits);
  const exponent = Number(bits >> 52n) - 1023;
  if (exponent > -1023) {
    return { mantissa: fraction | (1n << 52n), exponent, precision: single ? Math.min(24, exponent + 150) : 53 };
  }
  const precision = bitLength(fraction);
  return { mantissa: fraction << BigInt(53 - precision), exponent: precision - 1075, precision };
}

function wholeDigits(value: number, { exponent, precision }: Binary): Digits {
  const dropped = Math.floor(Math.max(exponent - precision - 1, 0) * Math.log10(2));
  const unit = 10n ** BigInt(dropped);
  const digits = ((BigInt(value) + unit / 2n) / unit).toString();
  return { digits, exponent: digits.length - 1 + dropped };
}

const bitsOfPowerOfFive = (power: number): number =>
  power === 0 ? 0 : power < 27 ? bitLength(5n ** BigInt(power)) : power * 3;

/** Takes digits until the rest is within half a step of the type. Java's sums wrap where it uses an int or a long. */
function generatedDigits({ mantissa, exponent, precision }: Binary): Digits {
  const usedBits = mantissa.toString(2).lastIndexOf('1') + 1;
  const estimate = (Number(mantissa) / 2 ** 52 - 1.5) * 0.289529654 + 0.176091259 + exponent * 0.301029995663981;
  let power = Math.floor(estimate);
  const [restFives, unitFives] = [Math.max(0, -power), Math.max(0, power)];
  const twos = [
    restFives + exponent - usedBits + 1,
    unitFives,
    restFives + exponent - precision - (usedBits === 1 ? 1 : 0),
  ];
  const [restTwos, unitTwos, marginTwos] = twos.map((count) => count - Math.min(...twos)) as [number, number, number];
  let rest = ((mantissa >> BigInt(53 - usedBits)) * 5n ** BigInt(restFives)) << BigInt(restTwos);
  let margin = (5n ** BigInt(restFives)) << BigInt(marginTwos);
  const unit = (5n ** BigInt(unitFives)) << BigInt(unitTwos);
  const ten = unit * 10n;

  const needed = Math.max(
    usedBits + restTwos + bitsOfPowerOfFive(restFives),
    unitTwos + 1 + bitsOfPowerOfFive(unitFives + 1),
  );
  const width = needed < 32 ? 32 : needed < 64 ? 64 : 0;
  const wrap = (value: bigint): bigint => (width ? BigInt.asIntN(width, value) : value);

  let taken = 0n;
  let count = 0;
  let [low, high] = [false, false];
  for (let first = true; !low && !high; first = false) {
    taken = taken * 10n + rest / unit;
    rest = (rest % unit) * 10n;
    margin = wrap(margin * 10n);
    const overflowed = !first && margin <= 0n;
    low = overflowed || rest < margin;
    high = overflowed || (width ? wrap(rest + margin) > ten : rest + margin >= ten);
    if (first && taken === 0n && !high) power--;
    else count++;
    // Scientific notation always shows a second digit.
    if (first && (power < -3 || power >= 8)) low = high = false;
  }
  const excess = wrap(wrap(rest * 2n) - ten);
  if (high && (!low || excess > 0n || (excess === 0n && taken % 2n === 1n))) taken++;
  const digits = taken.toString();
  return { digits, exponent: power + digits.length - count };
}

function digitsOf(value: number, single: boolean): Digits {
  const binary = toBinary(value, single);
  return Number.isInteger(value) && binary.exponent <= 62 ? wholeDigits(value, binary) : generatedDigits(binary);
}

export function floatingText(value: number, kind: 'float' | 'double'): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  const plain = size >= 1e-3 && size < 1e7;
  if (plain && Number.isInteger(value)) return `${value}.0`;
  if (plain && kind === 'double') {
    const shortest = String(value);
    if (shortest.length <= 15) return shortest;
  }
  const found = digitsOf(size, kind === 'float');
  const { exponent } = found;
  const digits = found.digits.replace(/0+$/, '');
  const sign = value < 0 ? '-' : '';
  if (exponent < -3 || exponent >= 7) return `${sign}${digits[0]}.${digits.slice(1) || '0'}E${exponent}`;
  if (exponent < 0) return `${sign}0.${'0'.repeat(-exponent - 1)}${digits}`;
  return `${sign}${digits.slice(0, exponent + 1).padEnd(exponent + 1, '0')}.${digits.slice(exponent + 1) || '0'}`;
}

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?[dDfF]?$/;
const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)[df]?$/i;

/** Rounding to a double first can land exactly between two floats; the text then says which is nearer. */
function nearestFloat(text: string, double: number): number {
  const float = Math.fround(double);
  const other = 2 * double - float;
  if (float === double || !Number.isFinite(other) || Math.fround(other) !== other) return float;
  const significant = (number: string): string => number.replace(/[eE].*|\D/g, '').replace(/^0+|0+$/g, '');
  const [written, middle] = [significant(text), significant(double.toExponential(100))];
  if (written === middle) return float;
  return written > middle === Math.abs(other) > Math.abs(float) ? other : float;
}

/** The text has been trimmed. */
export function parseFloating(text: string, kind: 'float' | 'double'): number | undefined {
  if (DECIMAL.test(text)) return kind === 'float' ? nearestFloat(text, parseFloat(text)) : parseFloat(text);
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(text) || /^[+-]NaN$/.test(text)) return NaN;
  const [, sign, whole, fraction = '', power] = HEXADECIMAL.exec(text) ?? [];
  if (power === undefined) return undefined;
  const value = Number(`${sign}1`) * Number(`0x${whole}${fraction}`) * 2 ** (Number(power) - 4 * fraction.length);
  return kind === 'float' ? Math.fround(value) : value;
}
