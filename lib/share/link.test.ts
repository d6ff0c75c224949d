import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Design } from '../design/schema';
import { isDesignFragment } from './fragment';
import { fromFragment, toFragment } from './link';

const DESIGN: Design = {
  version: 1,
  table: { name: 'bücher' },
  source: { columns: [{ name: 'id', type: 'bigint', nullable: false }] },
  sink: { key: ['id'], partition: [] },
};
/** People keep links, so this one must always open. */
const VERSION_1_LINK =
  '#design=1.PY47DsMgEETvMjVNWq5iUWBCkpXXi8UnkmVxs3S5mAFLrlarmfc0B74-JgoC_VDIdmYPfUDs2i7m_899fERVSKFENzIXuKySoKe7R080eN8GQ2-S3H4pzJfvZTn5arqFZOmOxe-N75xR2GzMlMeGydR6Ag.c97dca16';

const refusalOf = (fragment: string): string | undefined => fromFragment(fragment).findings[0]?.id;

test('a version 1 link opens', () => {
  expect(fromFragment(VERSION_1_LINK).design).toEqual(DESIGN);
});

test('any text comes back from a fragment that needs no escaping', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 3000, size: 'max' }), (sql) => {
      const fragment = toFragment({ ...DESIGN, sql });
      expect(fragment).toMatch(/^#design=[\w.-]+$/);
      expect(fromFragment(fragment).design).toEqual({ ...DESIGN, sql });
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('500 columns fit a link of under 4,000 characters', () => {
  const columns = Array.from({ length: 500 }, (_, at) => ({ name: `measure_${at}`, type: 'double', nullable: true }));
  expect(toFragment({ version: 1, source: { columns } }).length).toBeLessThan(4000);
});

describe('says that a link is damaged', () => {
  test('wherever it is cut', () => {
    for (let length = 2; length < VERSION_1_LINK.length; length++) {
      const cut = VERSION_1_LINK.slice(0, length);
      expect([isDesignFragment(cut), refusalOf(cut)]).toEqual([true, 'damaged-link']);
    }
  });

  test('whichever character is changed', () => {
    const letters = [...VERSION_1_LINK];
    for (let at = '#design='.length; at < letters.length; at++) {
      expect(refusalOf(letters.with(at, letters[at] === 'a' ? 'b' : 'a').join(''))).toBe('damaged-link');
    }
  });

  test('when it unpacks to more than any design', () => {
    expect(refusalOf(toFragment({ ...DESIGN, sql: ' '.repeat(17 * 1024 * 1024) }))).toBe('damaged-link');
  });
});

test('a link of a later format is newer, not damaged', () => {
  expect(refusalOf('#design=2.whatever-comes-next')).toBe('newer-link');
});

test.each(['', '#', '#sink'])('%j is no design', (fragment) => {
  expect(isDesignFragment(fragment)).toBe(false);
});
