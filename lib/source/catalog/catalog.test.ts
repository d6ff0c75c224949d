import { expect, test } from 'vitest';
import { read } from '../testing';

const TYPES = ['id bigint', 'items array<struct<`+1`:int,price:decimal(10,2)>>', 'tags map<string,string>', 'dt date'];
const ITEMS = 'array<struct<+1:int,price:decimal(10,2)>>';
const field = (name: string, type: unknown) => ({ metadata: {}, name, nullable: true, type });
const glueColumn = (Name: string, Type: string) => ({ Name, Type });

test.each([
  [
    'print-schema',
    `>>> df.printSchema()
root
 |-- id: long (nullable = true)
 |-- items: array (nullable = true)
 |    |-- element: struct (containsNull = true)
 |    |    |-- +1: integer (nullable = true)
 |    |    |-- price: decimal(10,2) (nullable = true)
 |-- tags: map (nullable = true)
 |    |-- key: string
 |    |-- value: string (valueContainsNull = true)
 |-- dt: date (nullable = true)`,
  ],
  [
    'schema-json',
    JSON.stringify({
      fields: [
        field('id', 'long'),
        field('items', {
          type: 'array',
          elementType: { type: 'struct', fields: [field('+1', 'integer'), field('price', 'decimal(10,2)')] },
        }),
        field('tags', { type: 'map', keyType: 'string', valueType: 'string' }),
        field('dt', 'date'),
      ],
      type: 'struct',
    }),
  ],
  [
    'glue',
    JSON.stringify({
      Table: {
        Name: 'orders',
        StorageDescriptor: {
          Columns: [glueColumn('id', 'bigint'), glueColumn('items', ITEMS), glueColumn('tags', 'map<string,string>')],
        },
        PartitionKeys: [glueColumn('dt', 'date')],
      },
    }),
  ],
  [
    'describe',
    `+--------+---------+-------+\n|col_name|data_type|comment|\n+--------+---------+-------+\n|id|bigint|NULL|\n|items|${ITEMS}|NULL|
|tags|map<string,string>|NULL|\n|dt|date|NULL|\n|# Partition Information| | |\n|# col_name|data_type|comment|\n|dt|date|NULL|
| | | |\n|# Detailed Table Information| | |\n|Owner|bo| |\n+--------+---------+-------+`,
  ],
  [
    'describe',
    `id   \tbigint   \tthe id\nitems\t${ITEMS}\t\ntags\tmap<string,string>\t\n\t\n# Partition Information\n# col_name\tdata_type\ndt\tdate\nTime taken: 0.1 seconds`,
  ],
  ['describe', `id      bigint    the id\nitems   ${ITEMS}\ntags    map<string,string>\ndt      date`],
  ['describe', `col_name,data_type,comment\nid,bigint,\nitems,"${ITEMS}",\ntags,"map<string,string>",\ndt,date,`],
  ['describe', `id BIGINT, items ${ITEMS}, tags MAP<STRING, STRING>, dt DATE`],
  ['describe', `struct<id:bigint,items:${ITEMS},tags:map<string,string>,dt:date>`],
])('reads a schema as %s (%#)', async (format, text) => {
  expect(await read(text)).toMatchObject({ reading: { format }, types: TYPES, rowCount: 0, problems: [] });
});

test('a type that show() cut is a warning', async () => {
  const sample = await read('|col_name|data_type|comment|\n|a|struct<x:int,y:st...|NULL|');
  expect([sample.types, sample.problems]).toEqual([['a string'], ['unknown-type']]);
});

test("MySQL's DESCRIBE gives the key too", async () => {
  const sample = await read(
    '| Field | Type | Null | Key |\n| id | int(10) unsigned | NO | PRI |\n| n | text | YES | |',
  );
  expect([sample.types, sample.primaryKey]).toEqual([['id bigint NOT NULL', 'n string'], ['id']]);
});

const AVRO = JSON.stringify({
  type: 'record',
  name: 'Node',
  namespace: 'shop',
  fields: [
    { name: 'id', type: { type: 'string', logicalType: 'uuid' }, doc: 'The key' },
    {
      name: 'price',
      type: ['null', { type: 'fixed', name: 'Money', size: 8, logicalType: 'decimal', precision: 18, scale: 2 }],
    },
    { name: 'tax', type: 'shop.Money' },
    { name: 'local', type: { type: 'long', logicalType: 'local-timestamp-micros' } },
    { name: 'wide', type: ['int', 'long'] },
    { name: 'either', type: ['null', 'int', 'string'] },
    { name: 'next', type: ['null', 'Node'] },
  ],
});

test.each([`/* licence */\n${AVRO}`, JSON.stringify({ subject: 'nodes-value', schema: AVRO })])(
  'reads an Avro schema (%#)',
  async (text) => {
    const sample = await read(text);
    expect(sample.types).toEqual([
      'id string NOT NULL',
      'price decimal(18,2)',
      'tax decimal(18,2) NOT NULL',
      'local timestamp_ntz NOT NULL',
      'wide bigint NOT NULL',
      'either struct<member0:int,member1:string>',
      'next string',
    ]);
    expect([sample.columns[0]!.comment, sample.problems]).toEqual(['The key', ['recursive-type']]);
  },
);

test('records that only look like a schema are records', async () => {
  expect((await read('{"type":"record","fields":3}\n{"type":"struct","fields":4}')).rowCount).toBe(2);
});

test("a web page's no-break spaces and a terminal's colours are passed over", async () => {
  expect((await read('\x1B[32m|\xA0col_name | data_type |\x1B[0m\n| id\xA0| int |')).types).toEqual(['id int']);
});
