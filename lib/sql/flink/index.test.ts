import { expect, test } from 'vitest';
import { COLUMNS, EXPRESSIONS, ZONED_EXPRESSIONS } from '../../../e2e/engines/flink/dialect-cases';
import { sqlContextOf } from '../../design/sql-context';
import { analyzeSql } from '../analyze';
import { toFlinkSql } from '.';
import { RENDERINGS } from './expressions';
import { flinkName, flinkString } from './text';

const context = sqlContextOf({ version: 1, source: { columns: COLUMNS } });

test('every function that is rendered is among the cases that real Flink and Spark compare', () => {
  const cases = [...Object.values(EXPRESSIONS).flat(), ...ZONED_EXPRESSIONS];
  const { derivations } = analyzeSql(
    `SELECT ${cases.map((sql, at) => `${sql} AS c${at}`).join(', ')} FROM source`,
    context,
  );
  const compared = new Set(Object.values(derivations).flatMap(({ calls }) => calls.map(({ name }) => name)));
  // No two runs agree on the time.
  expect([...RENDERINGS.keys()].filter((name) => !compared.has(name))).toEqual(['current_timestamp']);
});

test.each([
  ['initcap(s)', 'initcap'],
  ['substring(s, -2)', 'substring with these arguments'],
  ["date_format(ts, 'MMM')", 'the time pattern MMM'],
  ['CAST(d AS int)', 'a cast of decimal(10,2) to int'],
  ['s LIKE t', 'like with a pattern that is not constant text'],
  ['count(*)', 'an aggregate'],
])('%s is refused, with its place', (expression, what) => {
  const sql = `SELECT ${expression} AS c FROM source`;
  expect(toFlinkSql(sql, context)).toEqual({ status: 'refused', what, span: { start: 7, end: 7 + expression.length } });
});

test('nesting that multiplies the text is refused', () => {
  const nested = Array.from({ length: 12 }).reduce((sql) => `CAST(CAST(${sql} AS timestamp) AS string)`, 'time');
  expect(toFlinkSql(`SELECT ${nested} AS c FROM source`, context)).toMatchObject({ status: 'refused' });
});

test('text stays on one line, and never looks like a placeholder', () => {
  expect(flinkString("it's \\ -- ;")).toBe("'it''s \\ -- ;'");
  expect(flinkString('a\\\n${B}')).toBe("U&'a\\005C\\000A\\0024{B}'");
  expect(flinkName('a`b')).toBe('`a``b`');
});
