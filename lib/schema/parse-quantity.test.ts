import { expect, test } from 'vitest';
import { parseQuantity, printQuantity, type Unit } from './parse-quantity';

test.each<[string, Unit, number]>([
  ['500M', 'count', 500_000_000],
  ['1.1m', 'count', 1_100_000],
  [' 2 billion ', 'count', 2_000_000_000],
  ['104,857,600', 'count', 104_857_600],
  ['1e9', 'count', 1_000_000_000],
  ['2 KB', 'bytes', 2048],
  ['1.5KiB', 'bytes', 1536],
  ['300 B', 'bytes', 300],
  ['20%', 'fraction', 0.2],
  ['20', 'fraction', 0.2],
  ['0.2', 'fraction', 0.2],
  ['0.2%', 'fraction', 0.002],
  ['-7%', 'fraction', -0.07],
  ['30 s', 'minutes', 0.5],
  ['5m', 'minutes', 5],
  ['1 day', 'minutes', 1440],
  ['2 weeks', 'hours', 336],
  ['18 months', 'years', 1.5],
])('reads %j as %s', (text, unit, expected) => {
  expect(parseQuantity(text, unit)).toBe(expected);
});

test.each<[string, Unit]>([
  ['', 'count'],
  ['many', 'count'],
  ['1,5M', 'count'],
  ['0,500', 'count'],
  ['1.000.000', 'count'],
  ['2 KB', 'count'],
  ['1e999', 'count'],
  ['20%', 'bytes'],
  ['6m', 'years'],
])('refuses %j as %s', (text, unit) => {
  expect(parseQuantity(text, unit)).toBeNull();
});

test.each<[number, Unit, string]>([
  [127_926_272, 'count', '127,926,272'],
  [2048, 'bytes', '2 KiB'],
  [1500, 'bytes', '1,500 bytes'],
  [0.07, 'fraction', '7%'],
  [0.5, 'minutes', '30 seconds'],
  [90, 'minutes', '90 minutes'],
  [1440, 'minutes', '1 day'],
  [168, 'hours', '7 days'],
  [0, 'years', '0 years'],
])('prints %d %s as %j, and reads it back', (value, unit, text) => {
  expect(printQuantity(value, unit)).toBe(text);
  expect(parseQuantity(text, unit)).toBe(value);
});
