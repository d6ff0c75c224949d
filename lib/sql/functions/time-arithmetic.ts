import { isIntegral, isNumeric, isTimestamp } from '../../schema/types';
import { unsupported } from '../problems';
import type { Expression } from '../tree';
import { convert } from '../typing/casts';
import { briefType, DATE, isDatetime, isYearMonth, TIMESTAMP } from '../typing/data-types';
import type { CallSite } from './definition';
import type { Operator } from './number-operations';

const isInterval = ({ type }: Expression): boolean => type.kind === 'interval';

function shifted(time: Expression, amount: Expression, operator: '+' | '-', site: CallSite): Expression | undefined {
  const { type } = time;
  const signed = (): Expression => (operator === '-' ? site.call('unary -', [amount]) : amount);
  if (type.kind === 'date' && isIntegral(amount.type))
    return site.call(operator === '+' ? 'date_add' : 'date_sub', [time, amount]);
  if (amount.type.kind !== 'interval') return undefined;
  if (!isDatetime(type) && (type.kind !== 'string' || isYearMonth(amount.type))) return undefined;
  const staysDate = type.kind === 'date' && (isYearMonth(amount.type) || amount.type.units === 'day');
  const result = site.call('time + interval', [
    staysDate || isTimestamp(type) ? time : convert(time, TIMESTAMP),
    signed(),
  ]);
  return type.kind === 'string' ? convert(result, type) : result;
}

function difference(a: Expression, b: Expression, site: CallSite): Expression | undefined {
  if (!isDatetime(a.type) && a.type.kind !== 'string') return undefined;
  if (isDatetime(a.type) && isDatetime(b.type)) return site.call('time - time', site.unify([a, b]));
  if (a.type.kind === 'string' && b.type.kind === 'date') return site.call('time - time', [convert(a, DATE), b]);
  return undefined;
}

/** Arithmetic in which an operand is a date, a timestamp or an interval. */
export function timeArithmetic(operator: Operator, args: Expression[], site: CallSite): Expression {
  const [a, b] = args as [Expression, Expression];
  let result: Expression | undefined;
  if (isInterval(a) && isInterval(b) && (operator === '+' || operator === '-')) {
    if (isYearMonth(a.type) === isYearMonth(b.type))
      result = site.call(`interval ${operator} interval`, site.unify(args));
  } else if (operator === '+') result = shifted(a, b, '+', site) ?? shifted(b, a, '+', site);
  else if (operator === '-') result = shifted(a, b, '-', site) ?? difference(a, b, site);
  else if (operator === '*' && args.some(isInterval) && args.some(({ type }) => isIntegral(type))) {
    result = site.call('interval * number', isInterval(a) ? [a, b] : [b, a]);
  }
  if (result) return result;

  const types = args.map(({ type }) => briefType(type)).join(' and ');
  const mayBeValid =
    args.some(({ type }) => type.kind === 'void' || type.kind === 'string') ||
    (args.some(isInterval) && !'+-'.includes(operator));
  if (mayBeValid) unsupported(`${site.name} of ${types}`, site);
  const hint = isTimestamp(a.type) && isNumeric(b.type) ? ' Add an interval, such as INTERVAL 1 DAY.' : '';
  return site.reject(`${site.name} cannot take ${types}.${hint}`);
}
