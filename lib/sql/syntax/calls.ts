import { isSince } from '../context';
import type { Cursor } from './cursor';
import { literal } from './literals';
import { operation, parseExpression, parseValue } from './operators';
import { atQuery, parseAliased } from './primaries';
import type { CallSyntax, Frame, Name, SortItem, Syntax, WindowSyntax } from './tree';

const TIME_UNITS = 'YEAR QUARTER MONTH WEEK DAY DAYOFYEAR HOUR MINUTE SECOND MILLISECOND MICROSECOND'.split(' ');
/** Functions that may take a unit as a bare word, and what they then are. */
const WITH_UNIT: Record<string, string> = {
  TIMESTAMPADD: 'timestampadd',
  DATEADD: 'timestampadd',
  DATE_ADD: 'timestampadd',
  TIMESTAMPDIFF: 'timestampdiff',
  DATEDIFF: 'timestampdiff',
  DATE_DIFF: 'timestampdiff',
  TIMEDIFF: 'timestampdiff',
};
const TRIMS: Record<string, string> = { BOTH: 'trim', LEADING: 'ltrim', TRAILING: 'rtrim' };

export function parseSortItem(cursor: Cursor): SortItem {
  const key = parseExpression(cursor);
  const descending = cursor.atAny('ASC', 'DESC') && cursor.next().key === 'DESC';
  const nullsFirst = cursor.take('NULLS', 'FIRST') || (!cursor.take('NULLS', 'LAST') && !descending);
  return { key, descending, nullsFirst };
}

function parseBound(cursor: Cursor): number {
  if (cursor.take('CURRENT', 'ROW')) return 0;
  if (!cursor.at('UNBOUNDED') && !/^\d{1,9}$/.test(cursor.peek().text))
    cursor.unsupported('a frame bound that is not a whole number');
  const distance = cursor.take('UNBOUNDED') ? Infinity : Number(cursor.next().text);
  if (cursor.take('PRECEDING')) return -distance;
  cursor.expect('FOLLOWING');
  return distance;
}

function parseFrame(cursor: Cursor): Frame {
  const first = cursor.next();
  const between = cursor.take('BETWEEN');
  const from = parseBound(cursor);
  if (between) cursor.expect('AND');
  const to = between ? parseBound(cursor) : 0;
  if (from > to || from === Infinity || to === -Infinity)
    cursor.reject('The frame ends before it starts.', cursor.since(first));
  return { unit: first.key === 'ROWS' ? 'rows' : 'range', from, to };
}

export function parseWindow(cursor: Cursor): WindowSyntax {
  return cursor.parenthesized(() => {
    const partitioned = ['PARTITION', 'DISTRIBUTE', 'CLUSTER'].some((word) => cursor.take(word, 'BY'));
    const partitionBy = partitioned ? cursor.list(() => parseExpression(cursor)) : [];
    const ordered = cursor.take('ORDER', 'BY') || cursor.take('SORT', 'BY');
    const orderBy = ordered ? cursor.list(() => parseSortItem(cursor)) : [];
    return { partitionBy, orderBy, ...(cursor.atAny('ROWS', 'RANGE') && { frame: parseFrame(cursor) }) };
  });
}

function atLambda(cursor: Cursor): boolean {
  if (!cursor.at('(')) return cursor.atName() && cursor.peek(1).key === '->';
  let ahead = 1;
  while (cursor.atName(ahead) && cursor.peek(ahead + 1).key === ',') ahead += 2;
  return ahead > 1 && cursor.peek(ahead + 1).key === ')' && cursor.peek(ahead + 2).key === '->';
}

function parseArgument(cursor: Cursor): Syntax {
  if (cursor.peek(1).key === '=>') cursor.unsupported('a named argument');
  if (!atLambda(cursor)) return parseExpression(cursor);
  const first = cursor.peek();
  const parameters = cursor.at('(') ? cursor.parenthesized(() => cursor.list(() => cursor.name())) : [cursor.name()];
  cursor.expect('->');
  return { kind: 'lambda', parameters, body: parseExpression(cursor), ...cursor.since(first) };
}

function parseWord(cursor: Cursor): Syntax {
  const word =
    cursor.peek().kind === 'string' ? { ...cursor.peek(), text: cursor.next().text.slice(1, -1) } : cursor.name();
  return literal({ kind: 'string' }, word.text, word);
}

/** Whether the word stands directly inside the parentheses that are open. */
function hasWord(cursor: Cursor, word: string): boolean {
  for (let ahead = 0, depth = 0; depth >= 0 && cursor.peek(ahead).kind !== 'end'; ahead++) {
    const { key } = cursor.peek(ahead);
    if (depth === 0 && (key === word || key === ',')) return key === word;
    depth += key === '(' ? 1 : key === ')' ? -1 : 0;
  }
  return false;
}

/** Calls whose arguments are not a plain list, as the function they stand for and its arguments. */
function parseWordedArguments(cursor: Cursor, key: string): [string, Syntax[]] | undefined {
  const after = (word: string): Syntax => {
    cursor.expect(word);
    return cursor.nested(() => parseValue(cursor));
  };
  const value = (): Syntax => cursor.nested(() => parseValue(cursor));
  if (key === 'EXTRACT' && cursor.peek(1).key === 'FROM') return ['extract', [parseWord(cursor), after('FROM')]];
  if (key === 'POSITION' && hasWord(cursor, 'IN')) return ['locate', [value(), after('IN')]];
  if (key === 'OVERLAY' && hasWord(cursor, 'PLACING')) {
    return ['overlay', [value(), after('PLACING'), after('FROM'), ...(cursor.at('FOR') ? [after('FOR')] : [])]];
  }
  if ((key === 'SUBSTRING' || key === 'SUBSTR') && hasWord(cursor, 'FROM')) {
    return ['substring', [value(), after('FROM'), ...(cursor.at('FOR') ? [after('FOR')] : [])]];
  }
  if (key === 'TRIM' && hasWord(cursor, 'FROM')) {
    const name = cursor.atAny(...Object.keys(TRIMS)) ? TRIMS[cursor.next().key]! : 'trim';
    return [name, [...(cursor.at('FROM') ? [] : [value()]), after('FROM')]];
  }
  if (!WITH_UNIT[key] || !cursor.atAny(...TIME_UNITS) || cursor.peek(1).key !== ',') return undefined;
  const start = cursor.position;
  const args = [parseWord(cursor), after(',')];
  if (!cursor.at(',')) {
    cursor.position = start;
    return undefined;
  }
  cursor.requireSpark(key === 'TIMEDIFF' ? '4.0' : key.includes('_') ? '3.5' : '3.3', `${key} with a unit`, args[0]);
  return [WITH_UNIT[key], [...args, after(',')]];
}

function parseClauses(cursor: Cursor, call: CallSyntax): void {
  if (cursor.at('WITHIN', 'GROUP') && isSince(cursor.context, '3.3')) cursor.unsupported('WITHIN GROUP');
  if (cursor.take('FILTER', '(')) {
    cursor.expect('WHERE');
    call.filter = parseExpression(cursor);
    cursor.expect(')');
  }
  if (cursor.take('IGNORE', 'NULLS')) call.ignoreNulls = true;
  else cursor.take('RESPECT', 'NULLS');
  if (!cursor.take('OVER')) return;
  if (!cursor.at('(')) call.over = cursor.name('a window');
  else
    call.over =
      cursor.peek(2).key === ')' && cursor.atName(1) ? cursor.parenthesized(() => cursor.name()) : parseWindow(cursor);
}

export function parseCall(cursor: Cursor, name: Name): CallSyntax {
  const key = name.text.toUpperCase();
  cursor.expect('(');
  if (atQuery(cursor) && key === 'EXISTS') cursor.unsupported('a subquery in an expression');
  if (key === 'IDENTIFIER' && isSince(cursor.context, '3.5')) cursor.unsupported('IDENTIFIER');
  const worded = parseWordedArguments(cursor, key);
  if (worded) {
    cursor.expect(')');
    return operation(...worded, cursor.since(name));
  }
  cursor.functions.push(name);
  const distinct = cursor.take('DISTINCT');
  if (cursor.at('ALL') && ![',', ')'].includes(cursor.peek(1).key)) cursor.next();
  const args = cursor.at(')') ? [] : cursor.list(() => (key === 'STRUCT' ? parseAliased : parseArgument)(cursor));
  const ignoreNulls = ['FIRST', 'LAST', 'ANY_VALUE'].includes(key) && cursor.take('IGNORE', 'NULLS');
  cursor.expect(')');
  const call: CallSyntax = { kind: 'call', name, args, distinct, ignoreNulls, ...cursor.since(name) };
  parseClauses(cursor, call);
  return { ...call, ...cursor.since(name) };
}
