import { expect, test } from 'vitest';
import { applyPatch, EMPTY_DESIGN } from '../design/edits';
import { readProfileResult } from '.';

const LINE = 'tablewright-profile rows=5000000000 recordBytes=212 duplicateKeys=3 nullKeys=0 end';

test.each([
  `profile\n${LINE}\nTime taken: 3.1 seconds, Fetched 1 row(s)`,
  `+---+\n|profile|\n+---+\n|${LINE}|\n+---+`,
  `[Row(profile='${LINE}')]`,
  `${LINE.slice(0, 30)}\n${LINE.slice(30)}`,
])('finds the line in %j, and replaces older numbers', (text) => {
  const design = { ...EMPTY_DESIGN, workload: { rows: 1, partitions: 7 }, measured: { cluster: { partitions: 9 } } };
  expect(applyPatch(design, readProfileResult(text).patch!)).toEqual({
    ...EMPTY_DESIGN,
    workload: { partitions: 7 },
    measured: { cluster: { rows: 5_000_000_000, recordBytes: 212, duplicateKeys: 3, nullKeys: 0 } },
  });
});

test.each([
  ['|tablewright-profi...|', 'profile-cut'],
  [LINE.slice(0, 40), 'profile-cut'],
  ['tablewright-profile rows=0 recordBytes=0 end', 'profile-empty'],
  ['42', 'profile-not-found'],
])('%j is a finding', (text, id) => {
  expect(readProfileResult(text).finding?.id).toBe(id);
});
