import { parseType, TypeTextError } from '../../schema/type-text';
import { SCALAR_KINDS, type Column, type DataType } from '../../schema/types';
import { isSince } from '../context';
import { closest, replacing, SqlError, type Span } from '../problems';
import type { Cursor } from './cursor';

/** What other databases call Spark's types. */
const FOREIGN_TYPES = new Map([
  ['text', 'string'],
  ['varchar', 'string'],
  ['char', 'string'],
  ['datetime', 'timestamp'],
  ['timestamptz', 'timestamp'],
  ['bool', 'boolean'],
  ['number', 'decimal(38,10)'],
  ['int64', 'bigint'],
  ['float64', 'double'],
]);

function unknownType(message: string, word: string, span: Span): never {
  const meant = FOREIGN_TYPES.get(word) ?? closest(word, SCALAR_KINDS);
  throw new SqlError('sql-unknown-type', message, span, meant && meant !== word ? [replacing(span, meant)] : []);
}

export function parseField(cursor: Cursor): Column {
  const { text: name } = cursor.name('a field name');
  cursor.take(':');
  const type = parseDataType(cursor);
  if (cursor.atAny('NOT', 'COMMENT')) cursor.unsupported('a constraint or comment inside a type');
  return { name, type, nullable: true };
}

function parseNested(cursor: Cursor, word: string): DataType {
  if (word === 'struct' && (cursor.take('<>') || cursor.take('<', '>'))) return { kind: 'struct', fields: [] };
  cursor.expect('<');
  let type: DataType;
  if (word === 'struct') type = { kind: 'struct', fields: cursor.list(() => parseField(cursor)) };
  else if (word === 'array') type = { kind: 'array', element: parseDataType(cursor) };
  else {
    const key = parseDataType(cursor);
    cursor.expect(',');
    type = { kind: 'map', key, value: parseDataType(cursor) };
  }
  cursor.expect('>');
  return type;
}

export function parseDataType(cursor: Cursor): DataType {
  if (cursor.at('INTERVAL')) cursor.unsupported('a cast to an interval');
  if (cursor.atAny('VARIANT', 'TIME') && isSince(cursor.context, cursor.at('TIME') ? '4.1' : '4.0')) {
    cursor.unsupported(`the type ${cursor.peek().key}`);
  }
  if (cursor.atAny('TIMESTAMP_NTZ', 'TIMESTAMP_LTZ')) cursor.requireSpark('3.4', cursor.peek().key);
  const name = cursor.name('a type');
  const word = name.text.toLowerCase();
  if (word === 'array' || word === 'map' || word === 'struct') return cursor.nested(() => parseNested(cursor, word));

  const size = cursor.at('(') ? `(${cursor.parenthesized(() => cursor.list(() => cursor.next().text)).join(',')})` : '';
  const span = cursor.since(name);
  if (cursor.at('COLLATE') && isSince(cursor.context, '4.0')) cursor.unsupported('a collation');
  if (/^(var)?char/.test(word) && !size) unknownType(`${name.text} needs a length in Spark. Use string.`, word, span);
  if (/^decimal\(0(,0)?\)$/.test(word + size)) cursor.unsupported('a decimal with no digits');
  try {
    return parseType((word === 'character' ? 'char' : word) + size);
  } catch (error) {
    if (!(error instanceof TypeTextError)) throw error;
    return unknownType(error.message, word, span);
  }
}
