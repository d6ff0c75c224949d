import { isSince } from '../context';
import { replacing } from '../problems';
import { quoteName } from '../quoting';
import { parseCall, parseSortItem, parseWindow } from './calls';
import type { Cursor } from './cursor';
import { parseExpression } from './operators';
import { stringOf } from './tokens';
import type { CommonTable, FromSyntax, LateralView, Name, Query, QueryBody, Select, SelectItem, Syntax } from './tree';

const JOINS = 'JOIN INNER LEFT RIGHT FULL CROSS NATURAL SEMI ANTI'.split(' ');
const AFTER_SELECT =
  'FROM WHERE GROUP HAVING WINDOW ORDER SORT CLUSTER DISTRIBUTE LIMIT OFFSET UNION EXCEPT MINUS INTERSECT LATERAL'.split(
    ' ',
  );
const AFTER_TABLE = [...AFTER_SELECT, ...JOINS, 'PIVOT', 'UNPIVOT', 'TABLESAMPLE', 'QUALIFY'];

const parseNames = (cursor: Cursor): Name[] =>
  cursor.at('(') ? cursor.parenthesized(() => cursor.list(() => cursor.name())) : [];

function parseItemAliases(cursor: Cursor): Name[] {
  const stated = cursor.take('AS');
  const token = cursor.peek();
  if (token.kind === 'string') {
    const fix = replacing(token, quoteName(stringOf(token)));
    cursor.reject('Quotes make a string in Spark. An alias goes in backticks.', token, [fix]);
  }
  if (cursor.at('(')) return parseNames(cursor);
  // A keyword is an alias after all where a comma or FROM follows it.
  const isAlias = cursor.atName() && (!cursor.atAny(...AFTER_SELECT) || [',', 'FROM'].includes(cursor.peek(1).key));
  return stated || isAlias ? [cursor.name('an alias')] : [];
}

function parseItem(cursor: Cursor): SelectItem {
  const first = cursor.peek();
  if (cursor.at('TOP') && cursor.peek(1).kind === 'number')
    cursor.reject('Spark has no TOP. End the query with LIMIT.');
  return { expression: parseExpression(cursor), aliases: parseItemAliases(cursor), ...cursor.since(first) };
}

function parseLateralView(cursor: Cursor): LateralView {
  const outer = cursor.take('OUTER');
  const call = parseCall(cursor, cursor.name('a function such as explode'));
  const table = cursor.name('a name for the view');
  const hasColumns = cursor.take('AS') || (cursor.atName() && !cursor.atAny(...AFTER_TABLE));
  const columns = hasColumns ? cursor.list(() => cursor.name()) : [];
  return { call, outer, table, columns };
}

function parseInput(cursor: Cursor): Name | Query {
  if (cursor.at('VALUES')) cursor.unsupported('VALUES');
  if (cursor.at('LATERAL')) cursor.unsupported('a lateral subquery');
  if (cursor.at('(')) {
    const isQuery = ['SELECT', 'WITH', '('].includes(cursor.peek(1).key);
    return isQuery ? cursor.parenthesized(() => parseQuery(cursor)) : cursor.unsupported('this kind of table');
  }
  if (cursor.at('<', 'SRC', '>')) {
    const span = { start: cursor.peek().start, end: cursor.peek(2).end };
    cursor.reject("The input is called source here; the Streamer's job gets <SRC> for it.", span, [
      replacing(span, 'source'),
    ]);
  }
  const parts = [cursor.name('a table')];
  while (cursor.take('.')) parts.push(cursor.name());
  if (cursor.at('(')) cursor.unsupported('a table function');
  return { text: parts.map(({ text }) => text).join('.'), ...cursor.since(parts[0]!) };
}

function parseFrom(cursor: Cursor): FromSyntax {
  const input = parseInput(cursor);
  if (cursor.atAny('TABLESAMPLE', 'WITH')) cursor.unsupported(cursor.peek().key);
  // Spark takes even WHERE for an alias where nothing follows it.
  const isAlias =
    cursor.atName() &&
    (!cursor.atAny(...AFTER_TABLE) || (cursor.peek(1).kind === 'end' && !cursor.atAny(...JOINS, 'UNION', 'LATERAL')));
  const alias = cursor.take('AS') || isAlias ? cursor.name() : undefined;
  const columns = alias ? parseNames(cursor) : [];
  if (cursor.atAny(...JOINS, ',')) cursor.unsupported('a join');
  const views: LateralView[] = [];
  while (cursor.take('LATERAL', 'VIEW')) views.push(parseLateralView(cursor));
  if (cursor.atAny('PIVOT', 'UNPIVOT')) cursor.unsupported(cursor.peek().key);
  return { input, alias, columns, views };
}

function parseGroupBy(cursor: Cursor): Syntax[] {
  const keys = cursor.list(() => {
    const isSet = cursor.at('ROLLUP', '(') || cursor.at('CUBE', '(') || cursor.at('GROUPING', 'SETS');
    return isSet ? cursor.unsupported('grouping sets') : parseExpression(cursor);
  });
  return cursor.atAny('WITH', 'GROUPING') ? cursor.unsupported('grouping sets') : keys;
}

function parseWindows(cursor: Cursor): Select['windows'] {
  if (!cursor.take('WINDOW')) return new Map();
  return new Map(
    cursor.list(() => {
      const { text } = cursor.name();
      cursor.expect('AS');
      return [text, cursor.at('(') ? parseWindow(cursor) : cursor.unsupported('a window that names another')] as const;
    }),
  );
}

function parseSelect(cursor: Cursor): Select {
  const first = cursor.peek();
  if (cursor.atAny('FROM', 'TABLE', 'VALUES')) cursor.unsupported(`a query that starts with ${first.key}`);
  cursor.expect('SELECT');
  const distinct = cursor.take('DISTINCT');
  if (cursor.at('ALL') && ![',', 'FROM'].includes(cursor.peek(1).key)) cursor.next();
  const items = cursor.list(() => parseItem(cursor));
  if (cursor.at('USING')) cursor.unsupported('a script');
  if (cursor.atName() && !cursor.atAny(...AFTER_SELECT)) cursor.expected('a comma or FROM');
  const from = cursor.take('FROM') ? parseFrom(cursor) : undefined;
  if (!from && cursor.at('LATERAL')) cursor.unsupported('a lateral view with no FROM');
  const where = cursor.take('WHERE') ? parseExpression(cursor) : undefined;
  const groupBy = cursor.take('GROUP', 'BY') ? parseGroupBy(cursor) : undefined;
  const having = cursor.take('HAVING') ? parseExpression(cursor) : undefined;
  const windows = parseWindows(cursor);
  if (cursor.at('QUALIFY')) {
    cursor.reject('Spark has no QUALIFY. Give the window function a name in a subquery, and filter on it outside.');
  }
  return { kind: 'select', distinct, items, from, where, groupBy, having, windows, ...cursor.since(first) };
}

function parseBody(cursor: Cursor): QueryBody {
  const first = cursor.peek();
  const parseTerm = (): QueryBody =>
    cursor.at('(') ? cursor.parenthesized(() => parseQuery(cursor)) : parseSelect(cursor);
  let left = parseTerm();
  while (cursor.take('UNION')) {
    const all = cursor.atAny('ALL', 'DISTINCT') && cursor.next().key === 'ALL';
    left = { kind: 'union', all, left, right: parseTerm(), ...cursor.since(first) };
  }
  return cursor.atAny('EXCEPT', 'MINUS', 'INTERSECT') ? cursor.unsupported(cursor.peek().key) : left;
}

function parseCommonTable(cursor: Cursor): CommonTable {
  if (cursor.at('RECURSIVE') && cursor.peek(1).key !== 'AS') {
    cursor.requireSpark('4.1', 'WITH RECURSIVE');
    cursor.unsupported('a recursive query');
  }
  const name = cursor.name();
  const columns = cursor.peek(1).key === 'SELECT' ? [] : parseNames(cursor);
  cursor.take('AS');
  return { name, columns, query: cursor.parenthesized(() => parseQuery(cursor)) };
}

export function parseQuery(cursor: Cursor): Query {
  return cursor.nested(() => {
    const first = cursor.peek();
    const tables = cursor.take('WITH') ? cursor.list(() => parseCommonTable(cursor)) : [];
    const body = parseBody(cursor);
    const orderBy = cursor.take('ORDER', 'BY') ? cursor.list(() => parseSortItem(cursor)) : [];
    const layout = ['CLUSTER', 'DISTRIBUTE', 'SORT'].flatMap((word) =>
      cursor.take(word, 'BY') ? cursor.list(() => parseSortItem(cursor)) : [],
    );
    if (layout.length > 0 && orderBy.length > 0)
      cursor.reject('ORDER BY cannot be combined with SORT BY, DISTRIBUTE BY or CLUSTER BY.', layout[0]!.key);
    if (cursor.at('WINDOW') || (layout.length > 0 && cursor.atAny('LIMIT', 'OFFSET')))
      cursor.unsupported(`${cursor.peek().key} in this place`);
    const limit = cursor.take('LIMIT') && !cursor.take('ALL') ? parseExpression(cursor) : undefined;
    if (cursor.at('OFFSET')) cursor.requireSpark('3.4', 'OFFSET');
    const offset = cursor.take('OFFSET') ? parseExpression(cursor) : undefined;
    if (cursor.at('|>') && isSince(cursor.context, '4.0')) cursor.unsupported('the pipe syntax');
    return { kind: 'query', tables, body, orderBy, layout, limit, offset, ...cursor.since(first) };
  });
}
