import { fromTextColumn, type TextColumn } from '../../schema/columns';
import type { DataType } from '../../schema/types';
import { parseScalar } from '../../schema/value-text';
import type { Row, TextRow, TextValue, Value } from '../../schema/values';

/** The rows that the recorded queries read, column by column. Timestamps are in UTC. */
// prettier-ignore
const SAMPLE: [name: string, type: string, ...cells: TextValue[]][] = [
  ['id', 'int', '1', '2', '3', '4', '5', '6', '7', '8'],
  ['grp', 'string', 'a', 'b', null, 'a', 'b', 'a', 'c', 'a'],
  ['flag', 'boolean', 'true', 'false', null, 'true', 'false', 'true', null, 'false'],
  ['tiny', 'tinyint', '1', '-7', null, '127', '-128', '0', '3', '55'],
  ['small', 'smallint', '12', '-300', null, '32767', '-32768', '0', '2', '1500'],
  ['i', 'int', '42', '-17', null, '2147483647', '-2147483648', '0', '3', '1700000000'],
  ['n', 'int', '2', '-1', null, '5', '1', '0', '3', '2'],
  ['big', 'bigint', '1741953600250', '-86400001', null, '9223372036854775807', '-9223372036854775808', '0', '9007199254740993', '25'],
  ['f', 'float', '1.5', '-0.1', null, '3.4028235E38', 'NaN', '0.0', '1.6777216E7', '2.675'],
  ['d', 'double', '2.5', '-1234.5678', null, '2.0E23', 'NaN', '-0.0', '-Infinity', '1.0E-5'],
  ['price', 'decimal(10,2)', '19.99', '-0.05', null, '99999999.99', '-99999999.99', '0.00', '2.50', '1234.55'],
  ['wide', 'decimal(38,18)', '1.5', '-0.000000000000000001', null, '99999999999999999999.999999999999999999', '-12345678901234567890.123456789012345678', '0', '0.333333333333333333', '100'],
  ['s', 'string', 'Hello World', '  padded  ', null, '', 'Ünï😀çødé ß', 'a,b,,c', "it's 50%_\\ \"q\"\nline", 'jo.doe+x@Example.com'],
  ['num', 'string', '42', ' -7 ', null, '9223372036854775808', 'abc', '1.75', '1e3', '007'],
  ['when_text', 'string', '2024-02-29 13:45:10', '1969-12-31 23:59:59.5', null, '2025-06-30T23:40:05.120-02:00', 'not a date', '2023-02-30', '2021-3-4', '2024-03-10'],
  ['day', 'date', '2024-02-29', '1969-12-31', null, '9999-12-31', '0001-01-01', '1582-10-10', '2021-01-03', '2024-03-10'],
  ['ts', 'timestamp', '2024-02-29 13:45:10.123456', '1969-12-31 23:59:59.5', null, '9999-12-31 23:59:59.999999', '1883-11-18 12:00:00', '1970-01-01 00:00:00', '2024-11-03 06:30:00', '2024-03-09 07:30:00'],
  ['ntz', 'timestamp_ntz', '2024-01-31 00:00:01', '1960-06-15 12:00:00.25', null, '2038-01-19 03:14:08', '1900-01-01 00:00:00', '1970-01-01 00:00:00', '2024-11-03 01:30:00', '2024-03-10 02:30:00'],
  ['bin', 'binary', 'abc', '', null, 'é', '0123456789abcdefghijklmnopqrstuvwxyz!', '12', 'Zz', 'Spark'],
  ['js', 'string', '{"a":1,"b":{"c":"x","d":[1,2.50,null]},"t":"2024-01-02T03:04:05Z","ok":true}', '{"a":"7","b":null,"e":1e2}', null, '', '{"a":', '[{"a":1},{"a":2,"b":"y"}]', "{'a': 12345678901234567890, 'k y': \"q\\\"\\u00e9\\n\"}", '{"a":1.5,"a":2,"b":{"d":"no"}} tail'],
  ['nums', 'array<int>', ['3', '1', '2'], [], null, ['2147483647', '1'], [null, '5', '5'], ['0'], ['-1', null], ['4', '4', '9', '1']],
  ['tags', 'array<string>', ['x', 'y'], ['b', 'a', 'b'], null, [], [null, 'é'], [''], ['1', '02'], ['x']],
  ['attrs', 'map<string,int>', { a: '1', b: '2' }, {}, null, { a: null }, { z: '-1' }, { b: '0' }, { 'k y': '7' }, { a: '9', c: '3' }],
  ['addr', 'struct<city:string,zip:int,geo:struct<lat:double,lon:double>>', { city: 'Oslo', zip: '150', geo: { lat: '59.9', lon: '10.75' } }, { city: null, zip: null, geo: null }, null, { city: '', zip: '0', geo: { lat: null, lon: '0.0' } }, { city: 'Łódź', zip: '-1', geo: null }, { city: 'Oslo', zip: '151', geo: null }, { city: 'Lima', zip: '15001', geo: { lat: '-12.0', lon: '-77.0' } }, { city: 'a"b', zip: '7', geo: null }],
  ['items', 'array<struct<sku:string,qty:int>>', [{ sku: 'A', qty: '2' }, { sku: 'B', qty: '1' }], [], null, [null], [{ sku: null, qty: null }], [{ sku: 'C', qty: '0' }], [{ sku: 'A', qty: '5' }, { sku: 'A', qty: '-5' }], [{ sku: 'D', qty: '3' }]],
];

export const SAMPLE_COLUMNS: TextColumn[] = SAMPLE.map(([name, type]) => ({ name, type, nullable: name !== 'id' }));

export const SAMPLE_TEXT: TextRow[] = SAMPLE[0]!
  .slice(2)
  .map((_, at) => Object.fromEntries(SAMPLE.map(([name, , ...cells]) => [name, cells[at]!])));

function toValue(text: TextValue, type: DataType): Value {
  if (text === null) return null;
  if (type.kind === 'array') return (text as TextValue[]).map((item) => toValue(item, type.element));
  if (type.kind === 'map')
    return Object.entries(text).map(([key, item]) => [toValue(key, type.key), toValue(item, type.value)]);
  if (type.kind === 'struct') return type.fields.map((field) => toValue((text as TextRow)[field.name]!, field.type));
  return parseScalar(text as string, type, 'UTC')!;
}

const fields = SAMPLE_COLUMNS.map(fromTextColumn);

export const SAMPLE_ROWS = SAMPLE_TEXT.map((row) => toValue(row, { kind: 'struct', fields }) as Row);
