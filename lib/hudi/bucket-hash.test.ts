import { expect, test } from 'vitest';
import { bucketHash } from './bucket-hash';

// From Java's own List.hashCode.
test.each([
  ['1', ['id'], 80],
  ['order-1001', ['id'], 708180894],
  ['订单😀', ['id'], 1087183029],
  ['id:42,region:eu', ['id', 'region'], 55731],
  ['region:eu,id:42', ['region', 'id'], 103311],
])('hashes %s alike on every release', (key, fields, hash) => {
  expect([bucketHash('0.14.0', key, fields), bucketHash('1.2.0', key, fields)]).toEqual([hash, hash]);
});

test('takes a field name off a lone key only before 1.0', () => {
  expect(bucketHash('0.15.0', 'id:1', ['id'])).toBe(80);
  expect(bucketHash('1.0.2', 'id:1', ['id'])).toBe(3226033);
});

test('hashes null and empty parts as 0', () => {
  expect(bucketHash('1.2.0', 'a:__null__,b:__empty__', ['a', 'b'])).toBe(31 * 31);
});
