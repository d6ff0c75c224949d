import { divideRounding, fitsPrecision, parseDecimal, powerOfTen } from '../../schema/decimals';
import { floatingText } from '../../schema/floating-text';
import { isIntegral, type DecimalType } from '../../schema/types';
import type { Row, Value } from '../../schema/values';
import { narrow } from '../evaluation/casts';
import { comparatorFor, groupingKey } from '../evaluation/ordering';
import type { Run } from '../evaluation/run';
import { fail, unsupported } from '../problems';
import type { Call, Expression } from '../tree';
import { convert } from '../typing/casts';
import { arrayOf, BIGINT, briefType, decimal, DOUBLE, isOrderable } from '../typing/data-types';
import {
  requireConstant,
  typeOf,
  type Accumulator,
  type CallSite,
  type Family,
  type FunctionDefinition,
} from './definition';

/** Folds the values that are not NULL. With none, the result is NULL. */
const folding =
  <State>(
    start: (value: never) => State,
    add: (state: State, value: never) => State,
    finish: (state: State) => Value,
  ) =>
  (): Accumulator => {
    let state: State | undefined;
    return {
      add([value]) {
        if (value !== null) state = state === undefined ? start(value as never) : add(state, value as never);
      },
      result: () => (state === undefined ? null : finish(state)),
    };
  };

const reducing = <Item extends Value>(combine: (a: Item, b: Item) => Item): (() => Accumulator) =>
  folding<Item>(
    (value) => value,
    combine,
    (value) => value,
  );

const counting = (counts: (values: Row) => boolean) => () => (): Accumulator => {
  let count = 0;
  return { add: (values) => void (count += Number(counts(values))), result: () => BigInt(count) };
};

const orderable =
  (at: number) =>
  (args: Expression[], site: CallSite): Expression[] =>
    isOrderable(typeOf(args, at)) ? args : site.reject(`${site.name} cannot compare maps.`, args[at]);

function summable([value]: Expression[], site: CallSite): Expression[] {
  if (value!.type.kind === 'interval') unsupported(`${site.name} of intervals`, site);
  return [value!.type.kind === 'float' ? convert(value!, DOUBLE) : value!];
}

function sum({ type }: Call, run: Run): () => Accumulator {
  if (type.kind === 'double')
    return folding<number>(
      (value: number) => 0 + value,
      (total, value: number) => total + value,
      (total) => total,
    );
  const overflow = `The sum overflows ${briefType(type)}`;
  const add = (total: bigint, value: number | bigint): bigint =>
    type.kind === 'bigint'
      ? ((narrow(total + BigInt(value), type, run.ansi) as bigint | undefined) ?? fail(overflow))
      : total + BigInt(value);
  return folding<bigint>(BigInt, add, (total) =>
    type.kind !== 'decimal' || fitsPrecision(total, type.precision) ? total : run.nullOrFail(overflow),
  );
}

/** Up to this precision, Spark averages decimals as doubles. */
const MAX_DOUBLE_DIGITS = 15;

function average({ type, args }: Call, run: Run): () => Accumulator {
  const input = typeOf(args) as DecimalType;
  const mean = (finish: (mean: number) => Value): (() => Accumulator) =>
    folding<[number, number]>(
      (value) => [0 + Number(value), 1],
      ([total, count], value) => [total + Number(value), count + 1],
      ([total, count]) => finish(total / count),
    );
  if (type.kind !== 'decimal') return mean((value) => value);
  if (type.precision <= MAX_DOUBLE_DIGITS)
    return mean((value) => parseDecimal(floatingText(value / 10 ** input.scale, 'double'), type)!);
  return folding<[bigint, bigint]>(
    (value: bigint) => [value, 1n],
    ([total, count], value: bigint) => [total + value, count + 1n],
    ([total, count]) => {
      if (!fitsPrecision(total, 38)) unsupported('an average whose sum has over 38 digits');
      const result = divideRounding(total * powerOfTen(type.scale - input.scale), count);
      return fitsPrecision(result, type.precision)
        ? result
        : run.nullOrFail(`The average overflows ${briefType(type)}`);
    },
  );
}

const extreme = (sign: 1 | -1): FunctionDefinition => ({
  takes: 'value: any',
  coerce: orderable(0),
  returns: 'first',
  nullable: true,
  aggregate({ type }) {
    const compare = comparatorFor(type);
    return reducing<Value>((best, value) => (sign * compare(value, best) > 0 ? value : best));
  },
});

const extremeBy = (sign: 1 | -1): FunctionDefinition => ({
  takes: 'value: any, ordering: any',
  coerce: orderable(1),
  returns: 'first',
  nullable: true,
  aggregate({ args }) {
    const compare = comparatorFor(typeOf(args, 1));
    return () => {
      let best: Row = [null, null];
      return {
        add(values) {
          if (values[1] !== null && (best[1] === null || sign * compare(values[1]!, best[1]!) >= 0)) best = values;
        },
        result: () => best[0]!,
      };
    };
  },
});

const picking = (keepsFirst: boolean): FunctionDefinition => ({
  takes: 'value: any, ignore_nulls?: boolean',
  exact: true,
  coerce: (args, site) =>
    args[1] && requireConstant(args[1], site, 'ignore_nulls') === null
      ? site.reject('ignore_nulls is true or false.', args[1])
      : args,
  returns: 'first',
  nullable: true,
  shown: ([value], { written }) => `${written}(${value})`,
  aggregate:
    ({ ignoreNulls }) =>
    () => {
      let picked: Value | undefined;
      return {
        add([value, skipsNulls = ignoreNulls]) {
          if ((value !== null || !skipsNulls) && (picked === undefined || !keepsFirst)) picked = value;
        },
        result: () => picked ?? null,
      };
    },
});

const collecting = (distinct: boolean): FunctionDefinition => ({
  takes: 'value: any',
  ...(distinct && { coerce: orderable(0) }),
  returns: (args) => arrayOf(typeOf(args)),
  nullable: false,
  shown: distinct ? 'collect_set' : 'collect_list',
  aggregate: () => () => {
    const items = new Map<Value, Value>();
    return {
      add([value]) {
        if (distinct && (Number.isNaN(value) || Object.is(value, -0))) unsupported('collect_set of NaN or -0.0');
        if (value !== null) items.set(distinct ? groupingKey(value!) : items.size, value!);
      },
      result: () => [...items.values()],
    };
  },
});

/** Welford's method, in Spark's order of operations. */
const spread = (lostDegrees: 0 | 1, finish: (variance: number) => number): FunctionDefinition => ({
  takes: 'value: double',
  returns: 'double',
  nullable: true,
  aggregate() {
    type Moments = [count: number, mean: number, squares: number];
    const add = ([count, mean, squares]: Moments, value: number): Moments => {
      const delta = value - mean;
      const step = delta / (count + 1);
      return [count + 1, mean + step, squares + delta * (delta - step)];
    };
    return folding<Moments>(
      (value) => add([0, 0, 0], value),
      add,
      ([count, , squares]) => (count === lostDegrees ? null : finish(squares / (count - lostDegrees))),
    );
  },
});

const combining = <Item extends Value>(accepts: string, combine: (a: Item, b: Item) => Item): FunctionDefinition => ({
  takes: `value: ${accepts}`,
  returns: 'first',
  nullable: true,
  aggregate: () => reducing(combine),
});

export const aggregates: Family = {
  count: {
    takes: 'value: any, ...more: any',
    returns: 'bigint',
    nullable: false,
    expectsNull: () => true,
    aggregate: counting((values) => !values.includes(null)),
  },
  count_if: {
    takes: 'condition: boolean',
    returns: 'bigint',
    nullable: false,
    aggregate: counting(([holds]) => holds === true),
  },
  sum: {
    takes: 'value: numeric|interval',
    coerce: summable,
    returns(args) {
      const type = typeOf(args);
      return type.kind === 'decimal' ? decimal(type.precision + 10, type.scale) : isIntegral(type) ? BIGINT : DOUBLE;
    },
    nullable: true,
    aggregate: sum,
  },
  'avg, mean': {
    takes: 'value: numeric|interval',
    coerce: summable,
    returns(args) {
      const type = typeOf(args);
      return type.kind === 'decimal' ? decimal(type.precision + 4, type.scale + 4) : DOUBLE;
    },
    nullable: true,
    aggregate: average,
  },
  max: extreme(1),
  min: extreme(-1),
  max_by: extremeBy(1),
  min_by: extremeBy(-1),
  'first, first_value, any_value': picking(true),
  'last, last_value': picking(false),
  'collect_list, array_agg': collecting(false),
  collect_set: collecting(true),
  'bool_and, every': combining<boolean>('boolean', (a, b) => a && b),
  'bool_or, any, some': combining<boolean>('boolean', (a, b) => a || b),
  bit_and: combining<number>('integral', (a, b) => a & b),
  bit_or: combining<number>('integral', (a, b) => a | b),
  bit_xor: combining<number>('integral', (a, b) => a ^ b),
  'stddev_samp, stddev, std': spread(1, Math.sqrt),
  stddev_pop: spread(0, Math.sqrt),
  'var_samp, variance': spread(1, (variance) => variance),
  var_pop: spread(0, (variance) => variance),
};
