import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Unreadable } from '../command';
import { findingsText } from '../terminal';
import { run } from './review';

const folder = mkdtempSync(join(tmpdir(), 'tablewright-review-'));
afterAll(() => rmSync(folder, { recursive: true }));

function job(name: string, buckets: number): string {
  const path = join(folder, name);
  const lines = [
    'hoodie.index.type=BUCKET',
    `hoodie.bucket.index.num.buckets=${buckets}`,
    'hoodie.metadata.enabled=true',
  ];
  writeFileSync(path, `\uFEFF${lines.join('\r\n')}`, 'utf16le');
  return path;
}

test('prints each finding with its file, its line and the corrected text', async () => {
  const path = job('a.properties', 8);
  const { text, findings } = await run([path], { hudi: '0.15.0-amzn-3' });
  expect(text).toBe('Checked 1 file against Hudi 0.15.0: 0 errors, 1 warning.');
  expect(findingsText(findings)).toContain(`warning at ${path}:3:`);
  expect(findingsText(findings)).toContain('\n    hoodie.metadata.enable=true');
});

test('a new bucket count is an error against --before', async () => {
  const { findings } = await run([job('after.properties', 16)], { before: job('before.properties', 8) });
  expect(findings[0]).toMatchObject({ id: 'change-buckets', severity: 'error', place: { line: 2 } });
});

test('an unknown release or a missing file cannot be read', async () => {
  await expect(run([job('a.properties', 8)], { hudi: '0.9' })).rejects.toThrow(/0\.9 is not a release/);
  await expect(run([join(folder, 'absent')], {})).rejects.toBeInstanceOf(Unreadable);
});
