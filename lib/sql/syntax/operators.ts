import { isSince } from '../context';
import { replacing, type Span } from '../problems';
import type { Cursor } from './cursor';
import { literal, parseNumber } from './literals';
import { atQuery, parsePostfix } from './primaries';
import type { CallSyntax, Syntax } from './tree';

export const operation = (name: string, args: Syntax[], { start, end }: Span): CallSyntax => ({
  kind: 'call',
  name: { text: name, start, end },
  args,
  start,
  end,
});

/** A higher level binds more tightly. */
const LEVELS = new Map(
  ['= == <=> <> != < <= > >= !< !>', '|', '^', '&', '+ - ||', '* / % DIV'].flatMap((symbols, level) =>
    symbols.split(' ').map((symbol) => [symbol, level] as const),
  ),
);
const SPELLINGS: Record<string, string> = { '==': '=', '!<': '>=', '!>': '<=', '||': 'concat', DIV: 'div' };

function parseUnary(cursor: Cursor): Syntax {
  if (cursor.peek(cursor.at('-') ? 1 : 0).kind === 'number') return parsePostfix(cursor, parseNumber(cursor));
  if (!cursor.atAny('-', '+', '~')) return parsePostfix(cursor);
  const sign = cursor.next();
  const operand = cursor.nested(() => parseUnary(cursor));
  return operation(sign.key === '~' ? '~' : `unary ${sign.key}`, [operand], cursor.since(sign));
}

export function parseValue(cursor: Cursor, lowestLevel = 0): Syntax {
  const first = cursor.peek();
  let left = parseUnary(cursor);
  for (;;) {
    if ((cursor.at('<', '<') || cursor.at('>', '>')) && isSince(cursor.context, '4.0'))
      cursor.unsupported('a shift operator');
    const { key } = cursor.peek();
    const level = LEVELS.get(key);
    if (level === undefined || level < lowestLevel) return left;
    cursor.next();
    const args = [left, parseValue(cursor, level + 1)];
    const span = cursor.since(first);
    const differs = key === '<>' || key === '!=';
    left = differs
      ? operation('not', [operation('=', args, span)], span)
      : operation(SPELLINGS[key] ?? key, args, span);
  }
}

function parseLike(cursor: Cursor, operand: Syntax, first: Span): Syntax {
  if (cursor.at('ILIKE')) cursor.requireSpark('3.3', 'ILIKE');
  const name = cursor.next().key.toLowerCase();
  if (cursor.atAny('ANY', 'SOME', 'ALL') && cursor.peek(1).key === '(') {
    const joiner = cursor.next().key === 'ALL' ? 'and' : 'or';
    const negated = cursor.peek(-3).key === 'NOT';
    const patterns = cursor.parenthesized(() => cursor.list(() => parseExpression(cursor)));
    const span = cursor.since(first);
    // The caller negates the whole, so NOT LIKE ANY is the negation of LIKE ALL.
    const whole = (joiner === 'and') === negated ? 'any' : 'all';
    return operation(`${name} ${whole}`, [operand, ...patterns], span);
  }
  const args = [operand, parseValue(cursor)];
  if (cursor.take('ESCAPE')) args.push(parsePostfix(cursor));
  return operation(name, args, cursor.since(first));
}

function parseIs(cursor: Cursor, operand: Syntax, first: Span): Syntax {
  const negated = cursor.take('NOT');
  if (cursor.take('NULL') || cursor.take('UNKNOWN')) {
    return operation(negated ? 'isnotnull' : 'isnull', [operand], cursor.since(first));
  }
  const distinct = cursor.take('DISTINCT', 'FROM');
  if (!distinct && !cursor.atAny('TRUE', 'FALSE')) cursor.expected('NULL, TRUE, FALSE or DISTINCT FROM');
  const other = distinct ? parseValue(cursor) : literal({ kind: 'boolean' }, cursor.at('TRUE'), cursor.next());
  const same = operation('<=>', [operand, other], cursor.since(first));
  return distinct === negated ? same : operation('not', [same], same);
}

function parseTest(cursor: Cursor, operand: Syntax, first: Span): Syntax | undefined {
  if (cursor.atAny('LIKE', 'ILIKE')) return parseLike(cursor, operand, first);
  if (cursor.take('RLIKE') || cursor.take('REGEXP')) {
    return operation('rlike', [operand, parseValue(cursor)], cursor.since(first));
  }
  if (cursor.take('BETWEEN')) {
    const low = parseValue(cursor);
    cursor.expect('AND');
    return operation('between', [operand, low, parseValue(cursor)], cursor.since(first));
  }
  if (!cursor.take('IN')) return undefined;
  const list = cursor.parenthesized(() =>
    atQuery(cursor) ? cursor.unsupported('a subquery in an expression') : cursor.list(() => parseExpression(cursor)),
  );
  return operation('in', [operand, ...list], cursor.since(first));
}

function parsePredicate(cursor: Cursor): Syntax {
  const first = cursor.peek();
  if (cursor.take('NOT') || cursor.take('!')) {
    return operation('not', [cursor.nested(() => parsePredicate(cursor))], cursor.since(first));
  }
  const operand = parseValue(cursor);
  if (cursor.take('IS')) return parseIs(cursor, operand, first);
  if (cursor.at('AT', 'TIME', 'ZONE')) {
    cursor.reject('Spark has no AT TIME ZONE. Use from_utc_timestamp(time, zone) or to_utc_timestamp(time, zone).');
  }
  if (cursor.at('~'))
    cursor.reject('Spark matches a regular expression with RLIKE.', cursor.peek(), [replacing(cursor.peek(), 'RLIKE')]);
  if (!cursor.take('NOT')) return parseTest(cursor, operand, first) ?? operand;
  const test = parseTest(cursor, operand, first) ?? cursor.expected('IN, LIKE, RLIKE or BETWEEN');
  return operation('not', [test], test);
}

function parseChain(cursor: Cursor, word: string, parseOperand: () => Syntax): Syntax {
  const first = cursor.peek();
  let left = parseOperand();
  while (cursor.take(word)) left = operation(word.toLowerCase(), [left, parseOperand()], cursor.since(first));
  return left;
}

export const parseExpression = (cursor: Cursor): Syntax =>
  cursor.nested(() => parseChain(cursor, 'OR', () => parseChain(cursor, 'AND', () => parsePredicate(cursor))));
