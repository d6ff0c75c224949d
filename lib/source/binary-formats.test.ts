import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { read } from './testing';

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** As fixtures/write-fixtures.py gives them to pyarrow and fastavro. */
const ROWS = [
  {
    id: '9007199254740993',
    amount: '-12345678901234567890.123456789',
    at: '1969-12-31 23:59:59.123456',
    day: '2024-02-29',
    name: 'Zoë',
    tags: ['a', null],
    counts: { 2: '1', 1: '2' },
    spot: { x: '1.5' },
  },
  { id: '-9223372036854775808', amount: null, at: null, day: null, name: null, tags: [], counts: null, spot: null },
];
const TYPES = [
  'id bigint NOT NULL',
  'amount decimal(29,9)',
  'at timestamp',
  'day date',
  'name string',
  'tags array<string>',
  'counts map<string,int>',
  'spot struct<x:float>',
];

test.each([
  ...['none', 'snappy', 'gzip', 'zstd', 'brotli', 'lz4'].map((codec) => `${codec}.parquet`),
  ...['null', 'deflate', 'snappy', 'zstandard'].map((codec) => `${codec}.avro`),
])('%s is read exactly', async (name) => {
  const sample = await read(fixture(name));
  expect([sample.types, sample.rows, sample.problems]).toEqual([TYPES, ROWS, []]);
  expect(await read(fixture(name), { maxRows: 1 })).toMatchObject({ rows: [ROWS[0]], truncated: true });
});

test("Parquet's unsigned numbers, small decimals and other clocks lose nothing", async () => {
  const sample = await read(fixture('odd-types.parquet'));
  expect(sample.types).toEqual([
    'id bigint',
    'big decimal(20,0)',
    'cents decimal(5,2)',
    'local timestamp_ntz',
    'nanos bigint',
  ]);
  expect(Object.values(sample.rows[0]!)).toEqual([
    '4294967295',
    '18446744073709551615',
    '-0.05',
    '1970-01-01 00:00:01.5',
    '1700000000123456789',
  ]);
  expect([sample.rowCount, sample.problems]).toEqual([3, ['nanosecond-timestamp']]);
});

test('files with different columns are joined by name', async () => {
  const sample = await read([fixture('snappy.parquet'), fixture('odd-types.parquet')]);
  expect([sample.types[0], sample.columns.length]).toEqual(['id bigint', 12]);
  expect(sample.rows[2]).toMatchObject({ id: '4294967295', name: null, cents: '-0.05' });
});

test('a cut Avro file keeps its whole blocks, and a cut Parquet file is refused', async () => {
  expect(await read(fixture('deflate.avro').subarray(0, -20))).toMatchObject({
    rows: [ROWS[0]],
    problems: ['damaged-file'],
  });
  expect(await read(fixture('snappy.parquet').subarray(0, -20))).toMatchObject({
    readable: false,
    problems: ['damaged-file'],
  });
});
