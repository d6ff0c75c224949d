import type { Value } from '../schema/values';

/** Orders two values of one type as Java does: text by its characters, so "9" is above "10". Null is lowest. */
export function compareValues(one: Value, other: Value): number {
  if (one === other) return 0;
  if (one === null || other === null) return one === null ? -1 : 1;
  if (typeof one === 'object') return compareLists(one, other as ArrayLike<Value>);
  if (one < other) return -1;
  return one > other ? 1 : Number(Number.isNaN(one)) - Number(Number.isNaN(other));
}

export function compareLists(one: ArrayLike<Value>, other: ArrayLike<Value>): number {
  for (let at = 0; at < one.length && at < other.length; at++) {
    const order = compareValues(one[at]!, other[at]!);
    if (order !== 0) return order;
  }
  return one.length - other.length;
}

export const sameRow = (one: Value[], other: Value[]): boolean => compareLists(one, other) === 0;
