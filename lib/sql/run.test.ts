import { describe, expect, it } from 'vitest';
import { sampleContext } from './answers/answer';
import { SAMPLE_ROWS } from './answers/sample';
import { runSql } from '.';

const run = (sql: string, spark: '3.5' | '4.0' = '3.5') => runSql(sql, sampleContext(spark), SAMPLE_ROWS);

describe('text that does not fit', () => {
  const sql = "SELECT to_timestamp(when_text, 'yyyy-MM-dd HH:mm:ss') AS at FROM source WHERE id IN (4, 8)";

  it('is counted into a warning, with a cast as the fix', () => {
    const [finding] = run(sql).findings;
    expect(finding).toMatchObject({ id: 'sql-value-becomes-null', severity: 'warning', place: { column: 'at' } });
    expect(finding!.message).toMatch(/"2025-06-30T23:40:05.120-02:00" in row 4 .* 2 values .* NULL in at/);
    expect(run(finding!.fix!.patch.sql as string).findings).toEqual([]);
  });

  it('fails the job in ANSI mode, at a row of the sample', () => {
    const { table, findings } = run(sql, '4.0');
    expect(table).toBeNull();
    expect(findings[0]!.message).toMatch(/^Row 4: "2025-06-30T23:40:05.120-02:00" .* 2 rows/);
  });

  it('offers try_cast for a cast that fails', () => {
    const fixed = run('SELECT cast(num AS int) AS n FROM source', '4.0').findings[0]!.fix!.patch.sql as string;
    expect(run(fixed, '4.0').table!.rows.flat()).toEqual([42, -7, null, null, null, null, null, 7]);
  });

  it('is no news where the query deals with the NULL', () => {
    expect(run('SELECT coalesce(CAST(num AS int), 0) AS n FROM source').findings).toEqual([]);
  });
});

describe('a query out of all proportion ends with a message', () => {
  const doubling = (step: (last: string) => string, count = 60) =>
    `WITH t0 AS (SELECT s AS x FROM source), ${Array.from({ length: count }, (_, at) => `t${at + 1} AS (${step(`t${at}`)})`).join(', ')} SELECT * FROM t${count}`;

  it.each([
    ['parentheses', `SELECT ${'('.repeat(20_000)}1${')'.repeat(20_000)}`],
    ['signs', `SELECT ${'- '.repeat(20_000)}id FROM source`],
    ['a chain', `SELECT ${'id + '.repeat(20_000)}1 FROM source`],
    ['subqueries', `${'SELECT * FROM ('.repeat(500)}SELECT 1${')'.repeat(500)}`],
    ['unions', Array(20_000).fill('SELECT 1').join(' UNION ALL ')],
    ['a runaway regular expression', `SELECT '${'a'.repeat(50)}!' RLIKE '^(a|aa|a+)+$' FROM source`],
    ['a runaway LIKE', `SELECT repeat('a', 300) LIKE '${'%a'.repeat(20)}b' FROM source`],
    ['repeat', "SELECT repeat('abc', 2000000000) FROM source"],
    ['sequence', 'SELECT explode(sequence(1, 2000000000)) FROM source'],
    ['nested lambdas', 'SELECT transform(sequence(1, 9999), a -> exists(sequence(1, 9999), b -> a = -b)) FROM source'],
    ['doubled text', doubling((last) => `SELECT x || x AS x FROM ${last}`)],
    ['doubled arrays', doubling((last) => `SELECT array(x, x) AS x FROM ${last}`)],
    ['doubled structs', doubling((last) => `SELECT struct(x AS a, x AS b) AS x FROM ${last}`)],
    ['doubled rows', doubling((last) => `SELECT * FROM ${last} UNION ALL SELECT * FROM ${last}`)],
    [
      'doubled aliases',
      `SELECT id AS a0, ${Array.from({ length: 60 }, (_, at) => `a${at} + a${at} AS a${at + 1}`).join(', ')} FROM source`,
    ],
    ['doubled operands', `SELECT ${'nullif('.repeat(60)}id${', 1)'.repeat(60)} FROM source`],
    [
      'doubled CASE subjects',
      `SELECT ${'CASE '.repeat(60)}id${' WHEN 1 THEN 1 WHEN 2 THEN 2 END'.repeat(60)} FROM source`,
    ],
    ['deep JSON', "SELECT get_json_object(repeat('[', 50000), '$') FROM source"],
  ])('%s', (_, sql) => {
    expect(run(sql)).toMatchObject({ table: null, findings: [{ id: 'sql-too-large' }] });
  });
});
