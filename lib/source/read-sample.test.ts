import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MIB } from '../schema/quantities';
import { readSample } from '.';
import { read } from './testing';

const numbers = (count: number) => `id,n\n${Array.from({ length: count }, (_, id) => `${id},1\n`).join('')}`;
const many = (count: number, item: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => item(index)).join();

test('the first 100,000 rows are read unless more are asked for', async () => {
  const sample = await read(numbers(100_001));
  expect(sample).toMatchObject({ rowCount: 100_000, truncated: true, findings: [{ id: 'sample-truncated' }] });
  expect(await read(numbers(100_000))).toMatchObject({ rowCount: 100_000, truncated: false });
  expect(await read(numbers(100_001), { maxRows: Infinity })).toMatchObject({ rowCount: 100_001, truncated: false });
});

test('a large file is fetched only as far as it is read', async () => {
  const blob = new Blob([numbers(10), ...Array<Blob>(200).fill(new Blob(['1,1\n'.repeat(MIB / 4)]))]);
  const slice = blob.slice.bind(blob);
  let furthest = 0;
  blob.slice = (start, end = 0) => slice(start, (furthest = Math.max(furthest, end)) && end);
  expect((await readSample([{ name: 'large', blob }])).rowCount).toBe(100_000);
  expect(furthest).toBe(MIB);
});

test('several files are one sample, and each has its share of the rows', async () => {
  const sample = await read(['a,b\n1,x\n2,x\n3,x\n', '', 'B,c,a\ny,true,4.5\n'], { maxRows: 4 });
  expect(sample.rows.map(Object.values)).toEqual([
    ['1.0', 'x', null],
    ['2.0', 'x', null],
    ['4.5', 'y', 'true'],
  ]);
  expect((await read(['a,b\n1,2\n', '{"a":1}'])).problems).toEqual(['mixed-formats']);
});

test('a correction is obeyed', async () => {
  const sample = await read('x\n{a;b}\n1;2\n', {
    reading: { format: 'csv', separator: ';', skipLines: 1, header: false },
  });
  expect(sample.rows).toEqual([
    { _c0: '{a', _c1: 'b}' },
    { _c0: '1', _c1: '2' },
  ]);
  expect(
    (await read(Buffer.from('a,b\n1,\xE4\xE0\n', 'latin1'), { reading: { encoding: 'windows-1251' } })).rows[0]!.b,
  ).toBe('да');
});

test('progress is reported, and a cancelled read rejects', async () => {
  const controller = new AbortController();
  const fractions: number[] = [];
  const onProgress = ({ fraction }: { fraction: number }) => fractions.push(fraction) === 2 && controller.abort();
  await expect(read(numbers(500_000), { maxRows: Infinity, signal: controller.signal, onProgress })).rejects.toThrow(
    'aborted',
  );
  expect(fractions).toHaveLength(2);
  expect(fractions[1]).toBeCloseTo(fractions[0]! * 2);
});

test('a cut gzip file keeps what it can', async () => {
  const sample = await read(gzipSync(numbers(50_000)).subarray(0, 50_000));
  expect(sample.problems).toContain('damaged-file');
  expect(sample.rowCount).toBeGreaterThan(10_000);
});

test('a stray quote early in a large file loses one row', async () => {
  const sample = await read(`a,b\n1,"x\n${`2,${'y'.repeat(1000)}\n`.repeat(40_000)}`);
  expect([sample.rowCount, sample.problems]).toEqual([40_000, ['broken-row@2']]);
});

const doubling = (level: number): unknown =>
  level === 0
    ? 'int'
    : {
        type: 'record',
        name: `R${level}`,
        fields: [
          { name: 'a', type: doubling(level - 1) },
          { name: 'b', type: level > 1 ? `R${level - 1}` : 'int' },
        ],
      };

test.each<[string, () => string | Uint8Array]>([
  ['empty-input', () => ' \n'],
  ['not-recognised', () => 'hello'],
  ['not-recognised', () => 'PK\x03\x04 a workbook'],
  ['not-recognised', () => Uint8Array.from({ length: 999 }, (_, index) => index * 7)],
  ['mostly-broken', () => '{\n'.repeat(100_000)],
  ['no-records', () => '[1,2]'],
  ['too-many-columns', () => many(10_001, (index) => `c${index}`)],
  ['too-many-columns', () => `{${many(10_001, (index) => `"c${index}":1`)}}`],
  ['too-many-columns', () => `CREATE TABLE t (${many(10_001, (index) => `c${index} int`)})`],
  ['too-many-columns', () => JSON.stringify(doubling(40))],
  ['nesting-too-deep', () => `${'{"a":'.repeat(102)}1${'}'.repeat(102)}`],
  ['nesting-too-deep', () => '['.repeat(100_000)],
  ['nesting-too-deep', () => `CREATE TABLE t (a ${'array<'.repeat(5000)}int${'>'.repeat(5000)})`],
  ['record-too-large@2', () => `a,b\n1,${'x'.repeat(33 * MIB)}`],
  ['record-too-large@1', () => `{"a":"${'x'.repeat(33 * MIB)}"}`],
  ['decompressed-too-large', () => gzipSync(`a,b\n${' '.repeat(64 * MIB)}`)],
])('refuses with %s (%#)', async (id, contents) => {
  const { readable, problems } = await read(contents());
  expect([readable, problems[0]]).toEqual([false, id]);
});

test('input at the limits is read', async () => {
  expect((await read(`${many(10_000, (index) => `c${index}`)}\n${many(10_000, String)}`)).columns).toHaveLength(10_000);
  expect((await read(`${'{"a":'.repeat(100)}1${'}'.repeat(100)}`)).rowCount).toBe(1);
});
