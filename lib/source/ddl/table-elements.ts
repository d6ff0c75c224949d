import type { Cursor } from './cursor';
import { parseTypeSyntax, type TypeSyntax } from './type-syntax';

export interface ColumnSyntax {
  name: string;
  /** Undefined for a computed column, and for a type that cannot be parsed. */
  type: TypeSyntax | undefined;
  isComputed: boolean;
  nullable: boolean;
  comment?: string;
}

/** What one entry of CREATE TABLE, or one ADD of ALTER TABLE, declares. Indexes and other constraints declare nothing. */
export interface TableElement {
  column?: ColumnSyntax;
  primaryKey?: string[];
  /** The table whose columns are copied. */
  like?: string;
}

const OTHER_CONSTRAINTS = [
  'foreign key',
  'check (',
  'check not',
  'watermark for',
  'period for',
  'exclude using',
  'exclude (',
  'supplemental log',
  'unique key',
  'unique index',
  'unique nulls',
  'unique clustered',
  'unique nonclustered',
];
const INDEX_WORDS = ['key', 'index', 'unique', 'fulltext', 'spatial'];
const NEVER_NULL_TYPES = /^(?:small|big)?serial\d?$/;

/** `key`, `index` and `unique` also name columns: "KEY by_day (day)" is an index, and "key varchar(10)" is not. */
function isIndex(cursor: Cursor): boolean {
  if (!INDEX_WORDS.some((word) => cursor.sees(word))) return false;
  if (['(', 'key', 'index', 'using'].some((word) => cursor.sees(word, 1))) return true;
  if (['using', 'clustered', 'nonclustered', 'unique ('].some((word) => cursor.sees(word, 2))) return true;
  const inside = cursor.peek(3);
  return cursor.sees('(', 2) && inside?.kind !== 'number' && inside?.kind !== 'string' && !cursor.sees('max', 3);
}

function keyColumns(cursor: Cursor): string[] {
  while (!cursor.done && !cursor.sees('(')) cursor.next();
  return cursor.list()?.items.flatMap((item) => item.name() ?? []) ?? [];
}

export function parseColumn(cursor: Cursor, name = cursor.next()?.text ?? ''): TableElement {
  const isComputed = cursor.take('as') !== undefined;
  const type = isComputed ? undefined : parseTypeSyntax(cursor);
  const column: ColumnSyntax = { name, type, isComputed, nullable: !NEVER_NULL_TYPES.test(type?.name ?? '') };
  let isKey = false;
  while (!cursor.done) {
    const phrase = cursor.take('is not null', 'not null', 'primary key', 'comment', 'as identity', 'identity');
    if (phrase === 'comment') column.comment = cursor.string() ?? column.comment;
    else if (phrase === undefined) cursor.skip();
    else if (phrase !== 'is not null') column.nullable = false;
    isKey ||= phrase === 'primary key';
  }
  return { column, ...(isKey && { primaryKey: [name] }) };
}

export function parseElement(cursor: Cursor): TableElement {
  const isConstraint = cursor.take('constraint') !== undefined;
  if (isConstraint && !cursor.sees('primary key')) cursor.name();
  if (cursor.take('primary key')) return { primaryKey: keyColumns(cursor) };
  if (isConstraint || isIndex(cursor) || OTHER_CONSTRAINTS.some((phrase) => cursor.sees(phrase))) return {};
  if (cursor.take('like')) return { like: cursor.path().join('.') };
  return cursor.peek()?.kind === 'symbol' ? {} : parseColumn(cursor);
}
