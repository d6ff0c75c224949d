import type { Column, DataType } from '../../lib/schema/types';
import type { Row, Table, Value } from '../../lib/schema/values';

function encoded(value: Value, type: DataType): Value {
  if (value === null) return null;
  switch (type.kind) {
    case 'binary':
      return Buffer.from(value as Uint8Array).toString('base64');
    case 'array':
      return (value as Row).map((item) => encoded(item, type.element));
    case 'struct':
      return encodedRow(value as Row, type.fields);
    case 'map':
      return (value as [Value, Value][]).map(([key, item]) => [key, encoded(item, type.value)]);
    default:
      return value;
  }
}

const encodedRow = (row: Row, columns: readonly Column[]): Row =>
  columns.map(({ type }, at) => encoded(row[at]!, type));

/** Binary values as Base64, so that bytes which are not UTF-8 reach Spark whole. */
export const withBase64 = ({ columns, rows }: Table): Table => ({
  columns,
  rows: rows.map((row) => encodedRow(row, columns)),
});
