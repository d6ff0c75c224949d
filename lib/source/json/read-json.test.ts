import { expect, test } from 'vitest';
import { fromTextColumn } from '../../schema/columns';
import { read } from '../testing';

const RECORDS = ['{"id":9007199254740993,"o":{"+1":1,"e":{}},"l":[1,2.5]}', '{"id":2,"late":"007","o":null}'];

test.each([
  ['lines', `${RECORDS.join('\r\n\r\n')}\n`],
  ['array', `[\n${RECORDS.join(',\n')},\n]`],
  ['concatenated', RECORDS.join('')],
  ['concatenated', `// note\n${RECORDS.join('\n').replaceAll(',', ',\n')}`],
])('reads records as %s', async (layout, text) => {
  expect(await read(text)).toMatchObject({
    reading: { format: 'json', layout },
    types: ['id bigint', 'o struct<`+1`:bigint,e:struct<>>', 'l array<double>', 'late string'],
    rows: [
      { id: '9007199254740993', o: { '+1': '1', e: {} }, l: ['1.0', '2.5'], late: null },
      { id: '2', o: null, l: null, late: '007' },
    ],
    problems: [],
  });
});

test('a field that changes type keeps every value as text', async () => {
  const sample = await read('{"a":1.10}\n{"a":"x"}\n{"a":{"b":[1]}}');
  expect([sample.rows.map(({ a }) => a), sample.problems]).toEqual([['1.10', 'x', '{"b":[1]}'], ['mixed-types']]);
});

test('names keep their order, whatever they are, and an always-null field is a string', async () => {
  expect((await read('{"b":null,"2":[],"__proto__":true}')).types).toEqual([
    'b string',
    '2 array<string>',
    '__proto__ boolean',
  ]);
});

test('only ISO 8601 text becomes a time; the profile names other spellings', async () => {
  const sample = await read('{"at":"2025-01-01T10:00:00Z","day":"2025/01/31"}');
  expect(sample.types).toEqual(['at timestamp', 'day string']);
  expect(sample.profile()[1]).toMatchObject({ holdsTimesAsText: true, timePattern: 'yyyy/M/d' });
});

test('an object keyed by ids is a map', async () => {
  const lines = Array.from({ length: 1500 }, (_, id) => `{"by":{"u${id}":{"n":${id === 3 ? 0.5 : id}}}}`);
  expect((await read(lines.join('\n'))).types).toEqual(['by map<string,struct<n:double>>']);
});

test.each([
  ['{"a":1}\n{"a":\n{"a":3}\n', 2],
  ['{"a":1}\n{"a":"x\n{"a":3}\n', 2],
  ['{"a":1}\n17\nnull\n{"a":3}\n', 2],
  ['cut":1}\n{"a":1}\n{"a":3}\n', 1],
  ['[{"a":1},{"a":oops,"b":"}"},{"a":3}]', 1],
  ['[\n {"a":1},\n {"a":oops,\n  "b":[\n   {"a":2}]},\n {"a":3}\n]', 3],
  ['[{"a":1},\n{"a":3},', 2],
])('%j loses only its broken record', async (text, line) => {
  expect(await read(text)).toMatchObject({ rows: [{ a: '1' }, { a: '3' }], problems: [`broken-row@${line}`] });
});

test('lines are counted across chunks', async () => {
  const sample = await read(`${'{"a":"ééééééééééé","b":true}\n'.repeat(90_000)}oops\n`);
  expect([sample.rowCount, sample.problems]).toEqual([90_000, ['broken-row@90001']]);
});

test("records are read as the given columns, and Kafka's own get stand-ins", async () => {
  const types = { id: 'string', n: 'int', m: 'map<string,bigint>', _kafka_offset: 'bigint' };
  const columns = Object.entries(types).map(([name, type]) => fromTextColumn({ name, type }));
  const sample = await read('{"ID":1,"n":"2","m":{"k":3}}\n{"ID":2,"n":1.5}', { columns });
  expect(sample.rows).toEqual([
    { id: '1', n: '2', m: { k: '3' }, _kafka_offset: '0' },
    { id: '2', n: null, m: null, _kafka_offset: '1' },
  ]);
  expect(sample.problems).toEqual(['value-does-not-fit']);
});
