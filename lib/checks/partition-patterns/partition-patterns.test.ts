import { expect, test } from 'vitest';
import { designOver } from '../../../e2e/cases/batches';
import { planDesign } from '../../advice';
import { applyPatch } from '../../design/edits';
import type { Design } from '../../design/schema';
import { generate } from '../../pipeline/generate';
import { partitionPatternChecks } from '.';

const partitionedBy = (expression: string): Design =>
  designOver('id string, at timestamp, sent bigint', {
    sql: `WITH shaped AS (SELECT *, ${expression} AS part FROM source) SELECT * FROM shaped`,
    sink: { key: ['id'], partition: ['part'] },
  });

const check = (design: Design) => partitionPatternChecks.flatMap((each) => each(planDesign(design)));

test.each([
  ["date_format(at, 'yyyy-MM-dd-hh')", 'twelve-hour-partition', "'yyyy-MM-dd-HH'"],
  ["concat('h', from_unixtime(sent, 'yyyyMMddKK'))", 'twelve-hour-partition', "'yyyyMMddHH'"],
  ["date_format(at, 'yyyy-mm-dd')", 'mixed-up-partition-pattern', "'yyyy-MM-dd'"],
  ["date_format(at, 'yyyy-MM-DD')", 'mixed-up-partition-pattern', "'yyyy-MM-dd'"],
  ["date_format(at, 'yyyy/MM/dd')", 'slash-in-partition-pattern', "'yyyy-MM-dd'"],
  ['at', 'instant-as-partition', "'yyyy-MM-dd'"],
])('%s is %s, and its fix clears it', (expression, id, fixed) => {
  const design = partitionedBy(expression);
  const findings = check(design);
  expect(findings.map((finding) => finding.id)).toEqual([id]);
  const after = applyPatch(design, findings[0]!.fix!.patch);
  expect(after.sql).toContain(fixed);
  expect(check(after)).toEqual([]);
});

test.each([
  "date_format(at, 'yyyy-MM-dd-HH-mm')",
  "date_format(at, 'yyyy-MM-dd hh a')",
  `date_format(at, "'month'-yyyy-MM")`,
  "date_format(at, 'yyyy-DDD')",
  'to_date(at)',
])('%s is sound', (expression) => {
  expect(check(partitionedBy(expression))).toEqual([]);
});

test('a rounded timestamp is sound, except that the SQL writer fails on it', () => {
  const design = partitionedBy("date_trunc('day', at)");
  expect(check(design)).toMatchObject([{ id: 'instant-as-partition', severity: 'error' }]);
  expect(check(applyPatch(design, { target: { writers: ['spark-dataframe'] } }))).toEqual([]);
});

test('a week-year pattern is an error, since Spark refuses it', () => {
  const { findings } = generate(partitionedBy("date_format(at, 'YYYY-MM')"));
  expect(findings[0]).toMatchObject({ severity: 'error', message: expect.stringContaining('the year is yyyy') });
});
