import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromTextColumn } from '../../schema/columns';
import { printType } from '../../schema/type-text';
import { toTextRows } from '../../schema/value-text';
import type { Row } from '../../schema/values';
import { sampleContext } from '../answers/answer';
import { SAMPLE_ROWS } from '../answers/sample';
import {
  addColumn,
  analyzeSql,
  avroSafeNames,
  castColumn,
  combineOrdering,
  datePartition,
  deleteMarker,
  filterRows,
  flatten,
  keepLatest,
  RECIPES,
  renameColumn,
  runSql,
  type SqlContext,
} from '..';

const ALL = 'SELECT * FROM source';
const context = sampleContext('3.5');
const over = (types: Record<string, string>): SqlContext => ({
  ...context,
  columns: Object.entries(types).map(([name, type]) => fromTextColumn({ name, type })),
});

function rowsOf(sql: string, where = context, rows: Row[] = SAMPLE_ROWS) {
  const { table, findings } = runSql(sql, where, rows);
  expect(table, JSON.stringify([sql, findings])).not.toBeNull();
  return toTextRows(table!, where.timeZone);
}

describe("the user's text", () => {
  it('gains an item in its own layout', () => {
    expect(
      addColumn('SELECT\n  id, -- key\n  n -- count\nFROM source;', context, { expression: 'id + n', as: 'total' }),
    ).toBe('SELECT\n  id, -- key\n  n,\n  id + n AS total -- count\nFROM source;');
  });

  it('is wrapped where a name means something else inside it', () => {
    const sql = addColumn('SELECT n AS id FROM source -- swapped\n;', context, { expression: 'id * 10', as: 'tens' });
    expect(sql).toContain('SELECT n AS id FROM source -- swapped\n');
    expect(rowsOf(sql)[0]).toEqual({ id: '2', tens: '20' });
  });

  it('keeps its common tables in one list', () => {
    const sql = filterRows(
      'WITH t AS (SELECT grp FROM source) -- t\nSELECT grp, count(*) AS c FROM t GROUP BY grp',
      context,
      'c > 2',
    );
    expect(sql.match(/WITH|-- t/g)).toEqual(['WITH', '-- t']);
    expect(rowsOf(sql)).toEqual([{ grp: 'a', c: '4' }]);
  });

  it('is wrapped whole where it cannot be previewed', () => {
    const sql = 'SELECT a.* FROM source a JOIN other b USING (id)';
    expect(deleteMarker(sql, context, "op = 'd'")).toContain(`(\n${sql}\n)`);
  });
});

it.each([
  ['SELECT id FROM source WHERE id = 1 OR id = 2', 'id > 1', ['2']],
  ['SELECT id FROM source WHERE (id < 4)', 'id = 1 OR id = 7', ['1']],
  ['SELECT id FROM source LIMIT 2', 'id > 1', ['2']],
  ['SELECT id, count(*) OVER () AS c FROM source', 'id = c', ['8']],
])('filters the output of %s by %s', (sql, condition, ids) => {
  expect(rowsOf(filterRows(sql, context, condition)).map(({ id }) => id)).toEqual(ids);
});

it('casts and renames a column in its place', () => {
  const small = over({ a: 'string', b: 'string' });
  expect(castColumn(ALL, small, { column: 'A', type: 'bigint' })).toBe('SELECT CAST(a AS bigint) AS a, b FROM source');
  expect(renameColumn('SELECT (a || b) c, a FROM source', small, { column: 'c', as: 'order' })).toBe(
    'SELECT (a || b) AS `order`, a FROM source',
  );
});

it.each([
  ['ts', undefined, '2024-02-29'],
  ['when_text', undefined, '2024-02-29'],
  ['big', 'millis', '2025-03-14'],
  ['num', 'seconds', '1970-01-01'],
] as const)('derives a day from %s', (column, epochUnit, day) => {
  expect(
    rowsOf(datePartition(ALL, context, { column, as: 'dt', epochUnit }), context, SAMPLE_ROWS.slice(0, 1))[0]!.dt,
  ).toBe(day);
});

it('marks deletes with a boolean that is never NULL', () => {
  const sql = deleteMarker('SELECT grp FROM source', context, "grp = 'b' -- tombstone");
  expect(analyzeSql(sql, context).columns![1]).toEqual({
    name: '_hoodie_is_deleted',
    type: { kind: 'boolean' },
    nullable: false,
  });
  expect(
    rowsOf(sql)
      .slice(0, 3)
      .map((row) => row._hoodie_is_deleted),
  ).toEqual(['false', 'true', 'false']);
});

it('flattens a struct without collisions', () => {
  expect(rowsOf(flatten('SELECT addr, id AS addr_zip FROM source', context, { column: 'addr' }))[0]).toEqual({
    addr_city: 'Oslo',
    addr_zip_2: '150',
    addr_geo_lat: '59.9',
    addr_geo_lon: '10.75',
    addr_zip: '1',
  });
});

it('keeps the latest row of each key', () => {
  const sql = keepLatest('SELECT id, grp, ts FROM source', context, { key: ['grp'], ordering: ['ts'] });
  expect(rowsOf(sql).map(({ id }) => id)).toEqual(['2', '3', '4', '7']);
  expect(Object.keys(rowsOf(sql)[0]!)).toEqual(['id', 'grp', 'ts']);
});

it('makes names safe for Avro at any depth', () => {
  const odd = over({
    'a-b': 'int',
    A_B: 'int',
    none: 'struct<>',
    r: 'struct<`+1`:int,`-1`:int,e:struct<>,l:array<struct<`é 1`:int>>,m:map<string,struct<`2x`:int>>>',
  });
  const sql = avroSafeNames(ALL, odd);
  expect(analyzeSql(sql, odd).columns!.map(({ name, type }) => `${name} ${printType(type)}`)).toEqual([
    'a_b_2 int',
    'A_B int',
    'r struct<plus_1:int,minus_1:int,l:array<struct<e_1:int>>,m:map<string,struct<_2x:int>>>',
  ]);
  expect(
    rowsOf(sql, odd, [
      [1, 2, [], [3, 4, [], [[5], null], [['k', null]]]],
      [null, null, null, null],
    ]),
  ).toEqual([
    { a_b_2: '1', A_B: '2', r: { plus_1: '3', minus_1: '4', l: [{ e_1: '5' }, null], m: { k: null } } },
    { a_b_2: null, A_B: null, r: null },
  ]);
  expect(avroSafeNames(sql, odd)).toBe(sql);
});

it.each(['timestamp', 'timestamp_ntz', 'bigint', 'decimal(20,3)', 'decimal(38,0)'])(
  'combines a %s and an offset in their order',
  (type) => {
    const pair: SqlContext = { ...over({ at: type, seq: 'bigint' }), spark: '4.0', timeZone: 'America/New_York' };
    const sql = combineOrdering(ALL, pair, { columns: ['at', 'seq'], as: 'o' });
    const time = fc.oneof(fc.bigInt(-2n, 2n), fc.bigInt(-(10n ** 16n), 10n ** 17n), fc.constant(null));
    const row = fc.tuple(time, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n));
    const order = (a: bigint | string | null, b: bigint | string | null) =>
      a === b ? 0 : a === null || (b !== null && a < b) ? -1 : 1;
    fc.assert(
      fc.property(row, row, (a, b) => {
        const [first, second] = rowsOf(sql, pair, [a, b]).map(({ o }) => o as string);
        expect(order(first!, second!)).toBe(order(a[0], b[0]) || order(a[1], b[1]));
      }),
      { seed: 1 },
    );
  },
);

it.each(RECIPES)('$id writes valid SQL for every column that suits it', ({ parameters, apply }) => {
  for (const column of context.columns) {
    if (parameters.some((parameter) => 'suits' in parameter && !parameter.suits(column))) continue;
    const values = parameters.map((parameter) => [
      parameter.name,
      'suits' in parameter
        ? column.name
        : parameter.name === 'condition'
          ? 'id > 1'
          : parameter.name === 'type'
            ? 'string'
            : parameter.initial || 'renamed',
    ]);
    const sql = apply(ALL, context, Object.fromEntries(values));
    expect(analyzeSql(sql, context).findings, sql).toEqual([]);
  }
});
