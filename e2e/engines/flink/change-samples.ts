/** A few messages of each change-event envelope, with an update and a delete. */
const field = (name: string, type: string, logical?: string): object => ({
  field: name,
  type,
  ...(logical && { name: logical }),
});

const ROW_SCHEMA = [
  field('id', 'int32'),
  field('born', 'int32', 'io.debezium.time.Date'),
  field('seen', 'int64', 'io.debezium.time.MicroTimestamp'),
  field('paid', 'string', 'io.debezium.time.ZonedTimestamp'),
];
const row = { id: 1, born: -3, seen: 1739269230123456, paid: '2025-02-11T10:20:30.5Z' };
const binlog = (pos: number): object => ({ table: 'people', file: 'mysql-bin.000003', pos, row: 0 });
const withSchema = (payload: object): object => ({
  schema: {
    type: 'struct',
    fields: ['before', 'after'].map((image) => ({ field: image, type: 'struct', fields: ROW_SCHEMA })),
  },
  payload,
});

const canal = (type: string, data: object[]): object => ({
  data,
  database: 'shop',
  es: 1739269230000,
  id: 7,
  isDdl: false,
  mysqlType: { id: 'int(11)', price: 'decimal(10,2)', weight: 'double', made: 'datetime', due: 'date' },
  pkNames: ['id'],
  table: 'parts',
  type,
});

const maxwell = (type: string, more: object): object => ({
  database: 'shop',
  table: 'parts',
  type,
  ts: 1739269230,
  data: { id: 1, name: 'nut' },
  ...more,
});

const dms = (operation: string, id: number): object => ({
  data: { id: 1, name: operation },
  metadata: {
    timestamp: '2025-02-11T10:20:30.123456Z',
    'record-type': 'data',
    operation,
    'table-name': 'parts',
    'transaction-record-id': id,
  },
});

export const CHANGE_SAMPLES: Record<string, object[]> = {
  'Debezium for MySQL, with its schema': [
    withSchema({ op: 'c', before: null, after: row, source: binlog(4) }),
    withSchema({ op: 'u', before: row, after: { ...row, born: null, paid: null }, source: binlog(90) }),
    withSchema({ op: 'd', before: row, after: null, source: binlog(200) }),
  ],
  'Debezium for PostgreSQL': [
    { op: 'c', before: null, after: { id: 1, name: 'nut' }, source: { table: 'parts', lsn: 10 } },
    { op: 'd', before: { id: 1, name: null }, after: null, source: { table: 'parts', lsn: null } },
  ],
  Canal: [
    canal('INSERT', [
      { id: '1', price: '12.50', weight: '0.1', made: '2025-02-11 10:20:30', due: '2025-03-01' },
      { id: '2', price: null, weight: null, made: '0000-00-00 00:00:00', due: '0000-00-00' },
    ]),
    canal('DELETE', [{ id: '1', price: '12.50', weight: '0.1', made: null, due: null }]),
  ],
  Maxwell: [
    maxwell('insert', { position: 'master.000006:800911', xid: 5, xoffset: 0 }),
    maxwell('delete', { position: 'master.000006:800999', xid: 6 }),
  ],
  'AWS DMS': [dms('insert', 1), dms('delete', 2)],
};
