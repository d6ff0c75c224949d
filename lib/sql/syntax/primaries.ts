import { isSince } from '../context';
import { replacing, type Remedy, type Span } from '../problems';
import { parseCall } from './calls';
import type { Cursor } from './cursor';
import { parseDataType } from './data-types';
import { atIntervalAmount, literal, parseInterval, parseString, parseTypedLiteral } from './literals';
import { operation, parseExpression, parseValue } from './operators';
import type { Name, Syntax } from './tree';

/** Spark takes most keywords for names. These count as one only where a name must end. */
const CLAUSE_WORDS = new Set(
  'FROM WHERE SELECT GROUP ORDER HAVING LIMIT UNION WHEN THEN ELSE END AND OR AS'.split(' '),
);
const AFTER_NAME = new Set([',', ')', '.', '=', '<', '>', '<=', '>=', '<>', '!=', 'IS', 'AS', 'FROM', 'DESC', 'ASC']);

export const atQuery = (cursor: Cursor): boolean => cursor.atAny('SELECT', 'WITH');

function parseCase(cursor: Cursor): Syntax {
  const first = cursor.next();
  const subject = cursor.at('WHEN') ? undefined : parseExpression(cursor);
  const args: Syntax[] = [];
  do {
    cursor.expect('WHEN');
    const test = parseExpression(cursor);
    cursor.expect('THEN');
    args.push(subject ? operation('=', [subject, test], test) : test, parseExpression(cursor));
  } while (cursor.at('WHEN'));
  if (cursor.take('ELSE')) args.push(parseExpression(cursor));
  cursor.expect('END');
  return operation('case', args, cursor.since(first));
}

function parseCast(cursor: Cursor): Syntax {
  const first = cursor.next();
  cursor.expect('(');
  const operand = parseExpression(cursor);
  cursor.expect('AS');
  const type = parseDataType(cursor);
  cursor.expect(')');
  return { kind: 'cast', operand, type, tries: first.key === 'TRY_CAST', ...cursor.since(first) };
}

export function parseAliased(cursor: Cursor): Syntax {
  const operand = parseExpression(cursor);
  if (!cursor.take('AS') && !cursor.atName()) return operand;
  return { kind: 'aliased', operand, alias: cursor.name(), ...cursor.since(operand) };
}

function parseParentheses(cursor: Cursor): Syntax {
  const first = cursor.next();
  if (atQuery(cursor)) cursor.unsupported('a subquery in an expression');
  const items = cursor.list(() => parseAliased(cursor));
  cursor.expect(')');
  if (items.length > 1) return operation('row', items, cursor.since(first));
  return items[0]!.kind === 'aliased' ? cursor.reject('An alias goes after the parenthesis.', items[0]) : items[0]!;
}

function parseStar(cursor: Cursor, target: Name[], first: Span): Syntax {
  cursor.expect('*');
  let except: Name[] = [];
  if (cursor.at('EXCEPT', '(') && cursor.peek(2).key !== 'SELECT') {
    cursor.requireSpark('4.0', '* EXCEPT');
    cursor.next();
    except = cursor.parenthesized(() =>
      cursor.list(() => (cursor.peek(1).key === '.' ? cursor.unsupported('EXCEPT of a nested field') : cursor.name())),
    );
  }
  return { kind: 'star', target, except, ...cursor.since(first) };
}

function parseName(cursor: Cursor): Syntax {
  const first = cursor.peek();
  const parts = [cursor.name('an expression')];
  while (cursor.take('.')) {
    if (cursor.at('*')) return parseStar(cursor, parts, first);
    parts.push(cursor.name('a field name'));
  }
  const span = cursor.since(first);
  if (cursor.at('(')) return parseCall(cursor, { text: parts.map(({ text }) => text).join('.'), ...span });
  return { kind: 'name', parts, ...span };
}

function rejectMissingExpression(cursor: Cursor): void {
  const [before, word, after] = [cursor.peek(-1), cursor.peek(), cursor.peek(1)];
  if (!CLAUSE_WORDS.has(word.key) || AFTER_NAME.has(after.key)) return;
  if (cursor.context.columns.some(({ name }) => name.toUpperCase() === word.key)) return;
  if (before.key !== ',') cursor.expected('an expression');
  cursor.reject(`Nothing follows the comma before ${word.key}.`, before, [replacing(before, '', 'Remove the comma')]);
}

function parsePrimary(cursor: Cursor): Syntax {
  const token = cursor.peek();
  const following = cursor.peek(1);
  if (token.kind === 'string') return literal({ kind: 'string' }, parseString(cursor), cursor.since(token));
  if (token.key === '(') return parseParentheses(cursor);
  if (token.key === '*') return parseStar(cursor, [], token);
  if (token.key === 'NULL') return literal({ kind: 'void' }, null, cursor.next());
  if (cursor.atAny('TRUE', 'FALSE')) return literal({ kind: 'boolean' }, token.key === 'TRUE', cursor.next());
  if (token.key === 'CASE' && !AFTER_NAME.has(following.key)) return parseCase(cursor);
  if (cursor.at('CAST', '(') || cursor.at('TRY_CAST', '(')) return parseCast(cursor);
  if (token.key === 'INTERVAL' && atIntervalAmount(cursor, 1)) return parseInterval(cursor);
  rejectMissingExpression(cursor);
  if (token.kind === 'word' && following.kind === 'string') return parseTypedLiteral(cursor);
  return parseName(cursor);
}

const asCast = (whole: Span, colons: Span): Remedy => ({
  label: 'Use CAST',
  edits: () => [
    { start: whole.start, end: whole.start, text: 'CAST(' },
    { start: colons.start, end: colons.end, text: ' AS ' },
    { start: whole.end, end: whole.end, text: ')' },
  ],
});

export function parsePostfix(cursor: Cursor, primary?: Syntax): Syntax {
  const first = primary ?? cursor.peek();
  let operand = primary ?? parsePrimary(cursor);
  for (;;) {
    const token = cursor.peek();
    if (cursor.take('[')) {
      const index = cursor.nested(() => parseValue(cursor));
      cursor.expect(']');
      operand = operation('[]', [operand, index], cursor.since(first));
    } else if (cursor.take('.')) {
      operand = { kind: 'field', operand, name: cursor.name('a field name'), ...cursor.since(first) };
    } else if (cursor.take('::')) {
      operand = { kind: 'cast', operand, type: parseDataType(cursor), tries: false, ...cursor.since(first) };
      cursor.requireSpark('4.0', 'The :: cast', token, [asCast(operand, token)]);
    } else if (cursor.at('COLLATE') && isSince(cursor.context, '4.0')) cursor.unsupported('a collation');
    else if (cursor.at(':') && isSince(cursor.context, '4.1')) cursor.unsupported('a path into a variant');
    else return operand;
  }
}
