import { isFloating, isIntegral, isNested, isNumeric, type DataType } from '../../schema/types';
import type { Cast, Expression } from '../tree';
import { asDecimal, isDatetime, partsOf, sameType } from './data-types';

/** Whether Spark's analyzer lets the cast through. ANSI mode and try_cast allow fewer. */
export function canCast(from: DataType, to: DataType, strict: boolean): boolean {
  if (from.kind === 'void' || to.kind === 'string') return true;
  if (isNested(from) || isNested(to)) {
    const [sources, targets] = [partsOf(from), partsOf(to)];
    return (
      from.kind === to.kind &&
      sources.length === targets.length &&
      sources.every((part, at) => canCast(part, targets[at]!, strict))
    );
  }
  if (from.kind === to.kind) return true;
  if (to.kind === 'void') return false;
  if (from.kind === 'string' || (isDatetime(from) && isDatetime(to))) return true;
  if (from.kind === 'interval') return isIntegral(to) || to.kind === 'decimal';
  if (to.kind === 'binary') return isIntegral(from) && !strict;
  if (to.kind === 'timestamp') return isNumeric(from) || (from.kind === 'boolean' && !strict);
  if (to.kind !== 'boolean' && !isNumeric(to)) return false;
  if (from.kind === 'timestamp') return isNumeric(to) || !strict;
  return isNumeric(from) || from.kind === 'boolean' || (from.kind === 'date' && !strict);
}

export function fitsDecimal(from: DataType, to: DataType): boolean {
  if (to.kind !== 'decimal' || (!isIntegral(from) && from.kind !== 'decimal')) return false;
  const { precision, scale } = asDecimal(from);
  return to.scale >= scale && to.precision - to.scale >= precision - scale;
}

export function mayGiveNull(from: DataType, to: DataType): boolean {
  if (from.kind === 'void' || to.kind === 'string' || sameType(from, to)) return false;
  if (from.kind === 'string') return to.kind !== 'binary';
  if (to.kind === 'date') return from.kind !== 'timestamp';
  if (from.kind === 'date') return to.kind !== 'timestamp';
  if (to.kind === 'timestamp') return isFloating(from);
  if (to.kind === 'decimal') {
    const room = to.precision - to.scale;
    if (from.kind === 'boolean') return room < 1;
    return !fitsDecimal(from, to) && !(from.kind === 'decimal' && room > from.precision - from.scale);
  }
  return (
    isIntegral(to) &&
    (isFloating(from) || from.kind === 'decimal' || (from.kind === 'timestamp' && to.kind !== 'bigint'))
  );
}

export function castNode(operand: Expression, type: DataType, mode: Cast['mode']): Cast {
  const { start, end } = operand;
  const nullable =
    operand.nullable || mayGiveNull(operand.type, type) || (mode === 'try' && !neverFails(operand.type, type));
  return { kind: 'cast', operand, mode, type, nullable, start, end };
}

const NUMERIC_ORDER = ['tinyint', 'smallint', 'int', 'bigint', 'float', 'double'];
export const numericRank = ({ kind }: DataType): number => NUMERIC_ORDER.indexOf(kind);

const neverFails = (from: DataType, to: DataType): boolean =>
  sameType(from, to) ||
  fitsDecimal(from, to) ||
  (to.kind === 'string' && !isNested(from)) ||
  (from.kind === 'date' && isDatetime(to)) ||
  (numericRank(from) >= 0 && numericRank(to) > numericRank(from));

export const convert = (operand: Expression, type: DataType): Expression =>
  sameType(operand.type, type) ? operand : castNode(operand, type, 'implicit');
