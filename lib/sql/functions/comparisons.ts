import { isFloating, isIntegral, isNested, isNumeric, type DataType } from '../../schema/types';
import type { Value } from '../../schema/values';
import { isSince } from '../context';
import { orNull } from '../evaluation/casts';
import { comparatorFor } from '../evaluation/ordering';
import { identities } from '../identities';
import { unsupported } from '../problems';
import type { Expression, Literal } from '../tree';
import { convert } from '../typing/casts';
import { briefType, DOUBLE, isAtomic, isOrderable, sameType } from '../typing/data-types';
import { ansiTypeForText, tightestType, widerType } from '../typing/widening';
import { asDecimalOperand } from './arithmetic';
import { infix, typeOf, type CallSite, type Evaluator, type Family, type FunctionDefinition } from './definition';

const MAX_LIST_SCANNED = 10;

function comparedAs(a: DataType, b: DataType, isEquality: boolean, { ansi, context }: CallSite): DataType | undefined {
  if (isNumeric(a) && isNumeric(b)) return widerType(a, b, context);
  const tightest = tightestType(a, b, context);
  if (tightest) return tightest;
  const other = a.kind === 'string' ? b : b.kind === 'string' ? a : undefined;
  if (other && isAtomic(other)) return ansi ? ansiTypeForText(other) : other.kind === 'decimal' ? DOUBLE : other;
  return isEquality && !ansi && (a.kind === 'boolean' || b.kind === 'boolean') ? [a, b].find(isNumeric) : undefined;
}

export function comparable(given: Expression[], site: CallSite, isEquality: boolean): Expression[] {
  const isExact = ({ type }: Expression): boolean => isIntegral(type) || type.kind === 'decimal';
  const args =
    given.every(isExact) && given.some(({ type }) => type.kind === 'decimal') ? given.map(asDecimalOperand) : given;
  const [a, b] = [typeOf(args), typeOf(args, 1)];
  if (isNested(a) && sameType(a, b, !isSince(site.context, '4.0')) && isOrderable(a)) return args;
  const type = comparedAs(a, b, isEquality, site);
  if (!type && [a, b].some(({ kind }) => kind === 'interval') && [a, b].some(({ kind }) => kind === 'string'))
    unsupported('comparing text with an interval', site);
  if (!type || !isOrderable(type)) site.reject(`Spark cannot compare ${briefType(a)} with ${briefType(b)}.`);
  return args.map((arg) => convert(arg, type));
}

const comparison = (symbol: string, holds: (order: number) => boolean): FunctionDefinition => ({
  takes: 'left: any, right: any',
  coerce: (args, site) => comparable(args, site, symbol === '='),
  returns: 'boolean',
  shown: infix(symbol),
  prepare({ args }) {
    const compare = comparatorFor(typeOf(args));
    return (a: Value, b: Value) => holds(compare(a, b));
  },
});

/** AND and OR: one side that is `decisive` settles it, even if the other is NULL. */
const connective = (word: string, decisive: boolean): FunctionDefinition => ({
  takes: 'left: boolean, right: boolean',
  coerce(args, site) {
    const areText =
      args.every((arg) => arg.kind === 'cast' && arg.mode === 'implicit') &&
      args.some((arg) => arg.kind === 'cast' && arg.operand.type.kind === 'string');
    return areText ? site.reject(`${word} needs conditions, not text.`) : args;
  },
  returns: 'boolean',
  shown: infix(word),
  lazy:
    ([left, right]) =>
    (row) => {
      const a = left!(row);
      if (a === decisive) return a;
      const b = right!(row);
      return b === decisive || a !== null ? b : null;
    },
});

/** Spark knows such an answer without the operand, so a failure inside the operand never happens. */
function foreseen(operand: Evaluator, answer: boolean): Evaluator {
  const attempt = orNull(operand);
  return (row) => {
    attempt(row);
    return answer;
  };
}

const nullTest = (wanted: boolean): FunctionDefinition => ({
  takes: 'value: any',
  returns: 'boolean',
  nullable: false,
  shown: ([value]) => `(${value} IS ${wanted ? '' : 'NOT '}NULL)`,
  expectsNull: () => true,
  lazy: ([value], { args }) =>
    args[0]!.nullable ? (row) => (value!(row) === null) === wanted : foreseen(value!, !wanted),
});

export const comparisons: Family = {
  '=': {
    ...comparison('=', (order) => order === 0),
    // Outside ANSI mode, flag = 1 is the flag itself.
    rewrite(args, site) {
      const flag = args.find(({ type }) => type.kind === 'boolean');
      const bit = args.find(
        (arg) => arg.kind === 'literal' && isIntegral(arg.type) && /^[01]$/.test(String(arg.value)),
      ) as Literal | undefined;
      return site.ansi || !flag || !bit ? undefined : Number(bit.value) === 1 ? flag : site.call('not', [flag]);
    },
  },
  '<': comparison('<', (order) => order < 0),
  '<=': comparison('<=', (order) => order <= 0),
  '>': comparison('>', (order) => order > 0),
  '>=': comparison('>=', (order) => order >= 0),
  '<=>, equal_null': {
    takes: 'left: any, right: any',
    coerce: (args, site) => comparable(args, site, true),
    returns: 'boolean',
    nullable: false,
    shown: (args, { written }) => (written === '<=>' ? infix(written)(args) : `${written}(${args.join(', ')})`),
    lazy([left, right], { args }) {
      const identity = identities();
      if (identity(args[0]!) === identity(args[1]!)) return foreseen(left!, true);
      const compare = comparatorFor(typeOf(args));
      return (row) => {
        const [a, b] = [left!(row), right!(row)];
        return a === null || b === null ? a === b : compare(a, b) === 0;
      };
    },
  },
  and: connective('AND', false),
  or: connective('OR', true),
  not: {
    takes: 'condition: boolean',
    returns: 'boolean',
    shown: ([value]) => `(NOT ${value})`,
    value: (holds: boolean) => !holds,
  },
  isnull: nullTest(true),
  isnotnull: nullTest(false),
  isnan: { takes: 'value: double|float', returns: 'boolean', nullable: false, takesNulls: true, value: Number.isNaN },
  between: {
    takes: 'value: any, low: any, high: any',
    rewrite([value, low, high], site) {
      const both = site.call('and', [site.call('>=', [value!, low!]), site.call('<=', [value!, high!])]);
      return isSince(site.context, '4.0') ? site.named(both, [value!, low!, high!]) : both;
    },
    returns: 'boolean',
  },
  in: {
    takes: 'value: any, first: any, ...more: any',
    coerce(args, site) {
      const unified = args.every(({ type }) => sameType(type, typeOf(args), false)) ? args : site.unify(args);
      return isOrderable(typeOf(unified)) ? unified : site.reject('IN cannot compare maps.');
    },
    returns: 'boolean',
    shown: ([value, ...list]) => `(${value} IN (${list.join(', ')}))`,
    lazy([subject, ...list], { args }) {
      const compare = comparatorFor(typeOf(args));
      // Spark looks a long list of constants up in a set, where -0.0 is not 0.0.
      const isSet = isFloating(typeOf(args)) && list.length > MAX_LIST_SCANNED;
      return (row) => {
        const value = subject!(row);
        if (value === null) return null;
        if (isSet && value === 0) unsupported('a floating-point zero in a long IN list');
        let result: Value = false;
        for (const item of list) {
          const candidate = item(row);
          if (candidate === null) result = null;
          else if (compare(value, candidate) === 0) return true;
        }
        return result;
      };
    },
  },
};
