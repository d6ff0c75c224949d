import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { designOver } from '../../e2e/cases/batches';
import type { Flags } from '../command';
import { run } from './dry-run';

const folder = await mkdtemp(join(tmpdir(), 'tablewright-test-'));
afterAll(() => rm(folder, { recursive: true, force: true }));

async function dryRun(batches: string[], flags: Flags = {}, patch = {}) {
  const design = designOver(
    'code string, seq bigint',
    { sink: { key: ['code'], ordering: ['seq'], partition: [] } },
    patch,
  );
  const files = [JSON.stringify(design), ...batches.map((rows) => `code,seq\n${rows}\n`)];
  const paths = files.map((_, at) => join(folder, at === 0 ? 'design.json' : `${at}.csv`));
  await Promise.all(files.map((text, at) => writeFile(paths[at]!, text)));
  return run(paths, flags);
}

test("reads each file as the design's types, and follows one key", async () => {
  const { json, text } = await dryRun(['007,9007199254740993', '007,9007199254740992'], { key: '007' });
  expect(json).toMatchObject({
    rows: [{ code: '007', seq: '9007199254740993' }],
    counts: { rowsIn: 2, rowsKept: 1, late: 1 },
    commits: [{ inserted: 1 }, { late: 1 }],
    history: [{ kept: true }, { fate: 'late', kept: false }],
  });
  expect(text).toContain('2 rows in, 1 kept');
});

test('cuts a file into commits, and gives the rows even with an error', async () => {
  const { json, findings } = await dryRun(['a,1\n,2'], { commits: '2' });
  expect(json).toMatchObject({ rows: [{ code: 'a' }], commits: [{ failure: null }, { failure: 'null-key' }] });
  expect(findings[0]).toMatchObject({ id: 'null-key', severity: 'error' });
  await expect(dryRun(['a,1'], { commits: '0' })).rejects.toThrow('--commits takes a count');
});

test('reads a file whole, past the size of a sample', async () => {
  const { json } = await dryRun([`${'a,1\n'.repeat(100_000)}b,1`]);
  expect(json).toMatchObject({ counts: { rowsIn: 100_001, rowsKept: 2 } });
});

test('says so when nothing can be replayed', async () => {
  const { json, findings } = await dryRun(
    ['a,1'],
    {},
    { sql: 'SELECT code, seq, current_timestamp() AS seen FROM source' },
  );
  expect(json).toEqual({ rows: [] });
  expect(findings.map(({ id }) => id)).toContain('nothing-replayed');
});
