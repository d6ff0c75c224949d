import type { Column } from '../schema/types';
import { bindStatement } from './binding/statement';
import { SOURCE_VIEW, type SqlContext } from './context';
import { findFunction } from './functions/registry';
import { sparkFunctions } from './functions/spark-names';
import { UnknownName, type Span } from './problems';
import { quoteName } from './quoting';
import { codeTokens } from './syntax/statement';
import { tokenize, type Token } from './syntax/tokens';
import { briefType } from './typing/data-types';

/** It replaces the text from `start` to `end`. The editor filters the list by what has been typed. */
export interface Completion extends Span {
  label: string;
  insertText: string;
  kind: 'column' | 'field' | 'function' | 'keyword';
  /** A type or a signature. */
  detail: string;
}

const KEYWORDS =
  `SELECT,DISTINCT,FROM,WHERE,GROUP BY,HAVING,ORDER BY,LIMIT,WITH,AS,UNION ALL,LATERAL VIEW,CASE,WHEN,THEN,ELSE,END,AND,OR,NOT,IN,LIKE,RLIKE,BETWEEN,IS NULL,IS NOT NULL,CAST,TRY_CAST,INTERVAL,OVER,PARTITION BY,DESC,${SOURCE_VIEW}`.split(
    ',',
  );

/** Stands for the word at the cursor, so that the binder says what it would have accepted there. */
const PROBE = '__at_cursor__';

const isWord = ({ kind, text }: Token): boolean => kind === 'word' || text.startsWith('`');

function closed(text: string): string {
  const depth = codeTokens(text).reduce((open, { key }) => open + Number(key === '(') - Number(key === ')'), 0);
  return text + ')'.repeat(Math.max(depth, 0));
}

/** The dotted name that leads up to the cursor, with its last dot. */
function pathBefore(before: string): string {
  const tokens = codeTokens(before);
  let first = tokens.length;
  while (first >= 2 && tokens[first - 1]!.key === '.' && isWord(tokens[first - 2]!)) first -= 2;
  return before.slice(tokens[first]?.start ?? before.length);
}

/** From the whole text down to the path alone, since whatever else is being typed may not parse. */
function attempts(before: string, after: string): string[] {
  const path = pathBefore(before);
  const from = codeTokens(after).find(({ key }) => key === 'FROM');
  const rest = from ? after.slice(from.start) : `FROM ${SOURCE_VIEW}`;
  const select = codeTokens(before).findLast(({ key }) => key === 'SELECT');
  return [
    closed(before + PROBE + after),
    `${closed(before + PROBE)} ${rest}`,
    closed(before + PROBE),
    closed(`${before.slice(0, select?.start ?? 0)}SELECT ${path}${PROBE} ${rest}`),
    `SELECT ${path}${PROBE} FROM ${SOURCE_VIEW}`,
  ];
}

function namesInReach(before: string, after: string, context: SqlContext): Column[] {
  for (const sql of attempts(before, after)) {
    try {
      bindStatement(sql, context);
    } catch (problem) {
      if (problem instanceof UnknownName && problem.written === PROBE) return problem.candidates;
    }
  }
  return [];
}

function signatureOf(name: string): string {
  const { takes, returns } = findFunction(name)?.definition ?? {};
  if (takes === undefined) return 'runs in Spark, with no preview';
  return `${name}(${takes.replaceAll('anytimestamp', 'timestamp')})${typeof returns === 'string' && returns !== 'first' ? `: ${returns}` : ''}`;
}

/** What could stand at an offset of SQL that need not be valid. */
export function completionsAt(sql: string, offset: number, context: SqlContext): Completion[] {
  const token = tokenize(sql).find(({ start, end }) => start < offset && offset <= end);
  const isOpen = token && (offset < token.end || token.kind === 'unclosed' || token.text.startsWith('--'));
  if (token && !isWord(token) && (token.kind === 'number' || (isOpen && token.kind !== 'symbol'))) return [];
  const span =
    token && isWord(token)
      ? { start: token.start, end: token.kind === 'unclosed' ? offset : token.end }
      : { start: offset, end: offset };
  const before = sql.slice(0, span.start);
  const afterDot = codeTokens(before).at(-1)?.key === '.';

  const columns = new Map(namesInReach(before, sql.slice(span.end), context).map((column) => [column.name, column]));
  const names = [...columns.values()].map(({ name, type }): Completion => ({
    label: name,
    insertText: quoteName(name),
    kind: afterDot ? 'field' : 'column',
    detail: briefType(type),
    ...span,
  }));
  if (afterDot) return names;
  const call = (name: string, detail: string): Completion => ({
    label: name,
    insertText: name,
    kind: 'function',
    detail,
    ...span,
  });
  return [
    ...names,
    ...sparkFunctions(context)
      .filter((name) => !KEYWORDS.includes(name.toUpperCase()))
      .map((name) => call(name, signatureOf(name))),
    ...context.udfs.map((name) => call(name, 'your function, with no preview')),
    ...KEYWORDS.map((label): Completion => ({ label, insertText: label, kind: 'keyword', detail: '', ...span })),
  ];
}
