import { expect, it } from 'vitest';
import { findZone } from './time-zones';
import { parseType } from './type-text';
import { parseScalar, scalarText, toTextRows } from './value-text';

// The recorded answers in lib/sql cover these casts against Spark; here are the parts that only other folders use.

it.each([
  ['1.5', 'int', undefined],
  ['2147483648', 'int', undefined],
  [' -0 ', 'int', 0],
  ['9007199254740993', 'bigint', 9_007_199_254_740_993n],
  ['1.005', 'decimal(4,2)', 101n],
  ['1e999999999', 'decimal(4,2)', undefined],
  ['1969-12-31 23:59:59.999999', 'timestamp', -1n],
  ['1970-01-02', 'date', 1],
  ['2023-02-29', 'date', undefined],
  ['[1]', 'array<int>', undefined],
])('reads %j as %s', (text, type, value) => {
  expect(parseScalar(text, parseType(type), 'UTC')).toBe(value);
});

it('prints a tiny decimal with an exponent only outside ANSI mode', () => {
  const type = parseType('decimal(20,10)');
  expect([scalarText(0n, type, 'UTC'), scalarText(0n, type, 'UTC', false)]).toEqual(['0.0000000000', '0E-10']);
});

it('keeps any name as a key, and stops at the limit', () => {
  const columns = [{ name: '__proto__', type: parseType('map<int,array<boolean>>'), nullable: true }];
  expect(JSON.stringify(toTextRows({ columns, rows: [[[[1, [true, null]]]], [null]] }, 'UTC', 1))).toBe(
    '[{"__proto__":{"1":["true",null]}}]',
  );
});

it('knows the zones that Java does', () => {
  expect(['Asia/Kolkata', 'PST', 'UTC+8', '-03:30'].map((id) => findZone(id)!(0))).toEqual([
    19_800, -28_800, 28_800, -12_600,
  ]);
  expect(['europe/paris', 'EDT', '+19:00', ''].map(findZone)).toEqual([undefined, undefined, undefined, undefined]);
});
