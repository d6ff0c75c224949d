import { absolute, powerOfTen } from '../../schema/decimals';
import { isFloating, isIntegral, isNumeric, type DataType, type DecimalType } from '../../schema/types';
import type { Value } from '../../schema/values';
import { isSince } from '../context';
import { narrow, orNull } from '../evaluation/casts';
import type { Run } from '../evaluation/run';
import { fail, unsupported } from '../problems';
import { withoutImplicitCasts, type Call, type Expression } from '../tree';
import { convert } from '../typing/casts';
import { asDecimal, BIGINT, briefType, decimal, DOUBLE, isDatetime } from '../typing/data-types';
import { ansiTypeForText, tightestType } from '../typing/widening';
import {
  anyNullable,
  infix,
  typeOf,
  type CallSite,
  type Evaluator,
  type Family,
  type FunctionDefinition,
} from './definition';
import { divideToEven } from './math';
import { decimalResult, numberOperation, type Operator } from './number-operations';
import { timeArithmetic } from './time-arithmetic';

/** Beside a decimal, a whole literal has only as many digits as it shows. */
export function asDecimalOperand(operand: Expression): Expression {
  const isCounted = operand.kind === 'literal' && isIntegral(operand.type) && operand.type.kind !== 'tinyint';
  return convert(
    operand,
    isCounted ? decimal(absolute(BigInt(operand.value as number)).toString().length, 0) : asDecimal(operand.type),
  );
}

function withoutText(args: Expression[], site: CallSite): Expression[] {
  return args.map((arg, at) => {
    const other = args[1 - at]!.type;
    if (arg.type.kind !== 'string') return arg;
    const type = site.ansi ? (isNumeric(other) ? ansiTypeForText(other) : undefined) : DOUBLE;
    return type ? convert(arg, type) : arg;
  });
}

function numberOperands(operator: Operator, given: Expression[], site: CallSite): Expression[] {
  const typed = withoutText(given, site);
  const args = typed.map((arg, at) => {
    const other = typed[1 - at]!.type;
    return arg.type.kind !== 'void'
      ? arg
      : convert(arg, other.kind !== 'void' ? other : operator === 'div' ? BIGINT : DOUBLE);
  });
  const [a, b] = args.map(({ type }) => type) as [DataType, DataType];
  const floats = isFloating(a) || isFloating(b);
  if (!isNumeric(a) || !isNumeric(b) || (operator === 'div' && floats)) {
    const hint = operator === '+' && a.kind === 'string' ? ' Join text with || or concat.' : '';
    site.reject(`${site.name} cannot take ${given.map(({ type }) => briefType(type)).join(' and ')}.${hint}`);
  }
  const hasDecimal = a.kind === 'decimal' || b.kind === 'decimal';
  if (hasDecimal && !floats) return args.map(asDecimalOperand);
  const type =
    hasDecimal || operator === '/' ? DOUBLE : operator === 'div' ? BIGINT : tightestType(a, b, site.context)!;
  return args.map((arg) => convert(arg, type));
}

const divides = (operator: Operator): boolean => !'+-*'.includes(operator);

function evaluator(operator: Operator, tries: boolean, [left, right]: Evaluator[], call: Call, run: Run): Evaluator {
  const [a, b] = [typeOf(call.args), typeOf(call.args, 1)];
  const operation = numberOperation(operator, a, b, call.type, run.ansi || tries);
  const failure = (x: Value, y: Value, problem: string): null =>
    tries ? null : run.nullOrFail(`${run.text(x, a)} ${operator} ${run.text(y, b)} ${problem}`);
  const apply = (x: Value, y: Value): Value =>
    x === null || y === null
      ? null
      : (operation(x as never, y as never) ?? failure(x, y, `overflows ${briefType(call.type)}`));
  if (!divides(operator)) {
    return (row) => {
      const x = left!(row);
      return x === null ? null : apply(x, right!(row));
    };
  }
  return (row) => {
    const y = right!(row);
    const isZero = y === 0 || y === 0n;
    const x = y === null || (isZero && !run.ansi) ? null : left!(row);
    return isZero && x !== null ? failure(x, y, 'divides by zero') : apply(x, y);
  };
}

function binary(operator: Operator, tries = false): FunctionDefinition {
  return {
    takes: 'left: any, right: any',
    rewrite(args, site) {
      if (!args.some(({ type }) => isDatetime(type) || type.kind === 'interval')) return undefined;
      return tries ? unsupported(`${site.name} of times`, site) : timeArithmetic(operator, args, site);
    },
    coerce: (args, site) => numberOperands(operator, args, site),
    returns([a, b]) {
      if (operator === 'div') return BIGINT;
      return a!.type.kind === 'decimal' ? decimalResult(operator, a!.type, b!.type as DecimalType) : a!.type;
    },
    nullable: (args, { ansi }) =>
      tries || divides(operator) || anyNullable(args) || (!ansi && typeOf(args).kind === 'decimal'),
    ...(!tries &&
      operator !== 'pmod' && {
        shown: (args, { written }) => (written === 'mod' ? `mod(${args.join(', ')})` : infix(operator)(args)),
      }),
    lazy(args, call, run) {
      const evaluate = evaluator(operator, tries, args, call, run);
      // With text for an operand, the try_ functions swallow the failures of their operands too.
      return tries && call.args.some((arg) => !isNumeric(withoutImplicitCasts(arg).type)) ? orNull(evaluate) : evaluate;
    },
  };
}

const DIGITS_KEPT_BY_NEGATION = 34;

/** Spark 4 negates in Scala 2.13's BigDecimal, which rounds half to even as it does so. */
function decimalOpposite(unscaled: bigint, { precision }: DecimalType): bigint {
  const size = absolute(unscaled);
  if (size < powerOfTen(DIGITS_KEPT_BY_NEGATION)) return -unscaled;
  const unit = powerOfTen(String(size).length - DIGITS_KEPT_BY_NEGATION);
  const rounded = divideToEven(size, unit) * unit;
  if (rounded >= powerOfTen(precision)) unsupported('the opposite of a decimal that Spark rounds out of its type');
  return unscaled < 0n ? rounded : -rounded;
}

function negation({ type }: Call, run: Run): (value: number | bigint) => Value {
  if (type.kind === 'decimal' && isSince(run.context, '4.0')) return (value) => decimalOpposite(BigInt(value), type);
  if (isFloating(type) || type.kind === 'decimal') return (value) => -value;
  if (type.kind === 'interval') return (value) => (typeof value === 'bigint' ? -value : 0 - value);
  return (value) => narrow(-BigInt(value), type, run.ansi) ?? fail(`The opposite of ${value} overflows ${type.kind}`);
}

function bitwise(symbol: string, operation: (a: bigint, b: bigint) => bigint): FunctionDefinition {
  return {
    takes: 'left: any, right: any',
    coerce(given, site) {
      const args = withoutText(given, site);
      if (args.every(({ type }) => type.kind === 'void')) unsupported('an operation on two NULLs', site);
      return args.every(({ type }) => isIntegral(type) || type.kind === 'void')
        ? site.unify(args)
        : site.reject(`${symbol} takes whole numbers.`);
    },
    returns: 'first',
    shown: infix(symbol),
    prepare:
      ({ type }) =>
      (a: number | bigint, b: number | bigint) =>
        narrow(operation(BigInt(a), BigInt(b)), type, false)!,
  };
}

const shift = (operation: (value: bigint, by: bigint, bits: number) => bigint): FunctionDefinition => ({
  takes: 'value: int|bigint, bits: int',
  returns: 'first',
  prepare({ type }) {
    const bits = type.kind === 'int' ? 32 : 64;
    return (value: number | bigint, by: number) =>
      narrow(operation(BigInt(value), BigInt(by & (bits - 1)), bits), type, false)!;
  },
});

export const arithmetic: Family = {
  '+': binary('+'),
  '-': binary('-'),
  '*': binary('*'),
  '/': binary('/'),
  '%, mod': binary('%'),
  div: binary('div'),
  pmod: binary('pmod'),
  try_add: binary('+', true),
  try_subtract: binary('-', true),
  try_multiply: binary('*', true),
  try_divide: binary('/', true),
  try_mod: binary('%', true),
  'negative, unary -': {
    takes: 'value: numeric|interval',
    returns: 'first',
    shown: ([value], { written }) => (written === 'negative' ? `negative(${value})` : `(- ${value})`),
    prepare: negation,
  },
  'positive, unary +': {
    takes: 'value: numeric|interval',
    returns: 'first',
    shown: ([value]) => `(+ ${value})`,
    value: (value: Value) => value,
  },
  abs: {
    takes: 'value: numeric|interval',
    returns: 'first',
    prepare(call, run) {
      const negate = negation(call, run);
      return (value: number | bigint) => (value < 0 || Object.is(value, -0) ? negate(value) : value);
    },
  },
  '&': bitwise('&', (a, b) => a & b),
  '|': bitwise('|', (a, b) => a | b),
  '^': bitwise('^', (a, b) => a ^ b),
  '~': {
    takes: 'value: integral',
    returns: 'first',
    shown: ([value]) => `~${value}`,
    value: (value: number) => ~value,
  },
  shiftleft: shift((value, by) => value << by),
  shiftright: shift((value, by) => value >> by),
  shiftrightunsigned: shift((value, by, bits) => BigInt.asUintN(bits, value) >> by),
};
