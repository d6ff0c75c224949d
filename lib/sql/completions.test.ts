import { expect, it } from 'vitest';
import { sampleContext } from './answers/answer';
import { completionsAt, type Completion } from '.';

/** The cursor stands at the ‸. */
const at = (marked: string, spark: '3.2' | '3.5' = '3.5') =>
  completionsAt(marked.replace('‸', ''), marked.indexOf('‸'), sampleContext(spark));
const names = (completions: Completion[]) =>
  completions.filter(({ kind }) => kind === 'column' || kind === 'field').map(({ label }) => label);

it.each([
  ['SELECT addr.‸ FROM source', ['city', 'zip', 'geo']],
  ['SELECT upper(addr.geo.l‸', ['lat', 'lon']],
  ['SELECT id,, CASE WHEN t.addr.geo.‸ FROM source t', ['lat', 'lon']],
  ['SELECT items[0].‸ FROM source', ['sku', 'qty']],
  ['SELECT transform(items, x -> x.‸) FROM source', ['sku', 'qty']],
  ['SELECT it.‸ FROM source LATERAL VIEW explode(items) v AS it', ['sku', 'qty']],
  ['WITH t AS (SELECT id AS k, s FROM source) SELECT ‸ FROM t', ['k', 's']],
  ['SELECT * FROM (SELECT id AS k FROM source) t WHERE t.‸', ['k']],
  ['SELECT s.‸ FROM source', []],
])('%s', (marked, expected) => {
  expect(names(at(marked))).toEqual(expected);
});

it('gives types, signatures and the text to replace', () => {
  const offered = at('SELECT pr‸i FROM source');
  expect(offered).toContainEqual({
    label: 'price',
    insertText: 'price',
    kind: 'column',
    detail: 'decimal(10,2)',
    start: 7,
    end: 10,
  });
  expect(offered.find(({ label }) => label === 'date_format')!.detail).toBe(
    'date_format(time: timestamp, pattern: string): string',
  );
});

it("offers only the target's functions", () => {
  const hasSplitPart = (spark: '3.2' | '3.5') => at('SELECT ‸', spark).some(({ label }) => label === 'split_part');
  expect([hasSplitPart('3.2'), hasSplitPart('3.5')]).toEqual([false, true]);
});

it.each(["SELECT 'a‸b'", "SELECT 'open‸", 'SELECT 1 -- a‸', 'SELECT 1.‸'])('offers nothing in %s', (marked) => {
  expect(at(marked)).toEqual([]);
});
