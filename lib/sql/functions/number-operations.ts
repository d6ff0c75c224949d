import { divideRounding, fitsPrecision, powerOfTen, rescale } from '../../schema/decimals';
import { isFloating, MAX_DECIMAL_PRECISION, type DataType, type DecimalType } from '../../schema/types';
import type { Value } from '../../schema/values';
import { narrow } from '../evaluation/casts';
import { decimal } from '../typing/data-types';

export type Operator = '+' | '-' | '*' | '/' | '%' | 'pmod' | 'div';

const MIN_ADJUSTED_SCALE = 6;

/** Past 38 digits, Spark keeps the whole digits and at least six of the fraction. */
function adjusted(whole: number, scale: number): DecimalType {
  if (whole + scale <= MAX_DECIMAL_PRECISION) return decimal(whole + scale, scale);
  return decimal(MAX_DECIMAL_PRECISION, Math.max(MAX_DECIMAL_PRECISION - whole, Math.min(scale, MIN_ADJUSTED_SCALE)));
}

export function decimalResult(operator: Operator, a: DecimalType, b: DecimalType): DecimalType {
  const [wholeA, wholeB] = [a.precision - a.scale, b.precision - b.scale];
  const scale = Math.max(a.scale, b.scale);
  if (operator === '*') return adjusted(wholeA + wholeB + 1, a.scale + b.scale);
  if (operator === '/') return adjusted(wholeA + b.scale, Math.max(MIN_ADJUSTED_SCALE, a.scale + b.precision + 1));
  return adjusted(
    operator === '+' || operator === '-' ? Math.max(wholeA, wholeB) + 1 : Math.min(wholeA, wholeB),
    scale,
  );
}

const EXACT: Record<Operator, (a: bigint, b: bigint) => bigint> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  div: (a, b) => a / b,
  '%': (a, b) => a % b,
  pmod: (a, b) => (a % b < 0n ? ((a % b) + b) % b : a % b),
};

function floatingOperation(operator: Operator, round: (value: number) => number): (a: number, b: number) => number {
  if (operator === '+') return (a, b) => round(a + b);
  if (operator === '-') return (a, b) => round(a - b);
  if (operator === '*') return (a, b) => round(a * b);
  if (operator === '/') return (a, b) => round(a / b);
  return (a, b) => (operator === 'pmod' && a % b < 0 ? round((a % b) + b) % b : a % b);
}

type Operation = (a: never, b: never) => Value | undefined;

function decimalOperation(operator: Operator, left: DecimalType, right: DecimalType, result: DataType): Operation {
  const common = Math.max(left.scale, right.scale);
  const [leftUp, rightUp] = [powerOfTen(common - left.scale), powerOfTen(common - right.scale)];
  if (result.kind !== 'decimal') return (a: bigint, b: bigint) => narrow((a * leftUp) / (b * rightUp), result, false);
  return (a: bigint, b: bigint) => {
    let unscaled: bigint;
    if (operator === '*') unscaled = rescale(a * b, left.scale + right.scale, result.scale);
    else if (operator === '/') unscaled = divideRounding(a * leftUp * powerOfTen(result.scale), b * rightUp);
    else unscaled = rescale(EXACT[operator](a * leftUp, b * rightUp), common, result.scale);
    return fitsPrecision(unscaled, result.precision) ? unscaled : undefined;
  };
}

/** Gives undefined on overflow. Unless `strict`, whole numbers wrap around instead. A divisor is not zero. */
export function numberOperation(
  operator: Operator,
  left: DataType,
  right: DataType,
  result: DataType,
  strict: boolean,
): Operation {
  if (left.kind === 'decimal') return decimalOperation(operator, left, right as DecimalType, result);
  if (isFloating(result)) return floatingOperation(operator, result.kind === 'float' ? Math.fround : (value) => value);
  if (operator === 'pmod') {
    const wrap = (value: bigint): bigint => BigInt.asIntN(result.kind === 'bigint' ? 64 : 32, value);
    return (a: number | bigint, b: number | bigint) => {
      const rest = BigInt(a) % BigInt(b);
      return narrow(rest < 0n ? wrap(rest + BigInt(b)) % BigInt(b) : rest, result, false);
    };
  }
  const exact = EXACT[operator];
  return (a: number | bigint, b: number | bigint) => narrow(exact(BigInt(a), BigInt(b)), result, strict);
}
