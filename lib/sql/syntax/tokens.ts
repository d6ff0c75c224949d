import type { Span } from '../problems';

export interface Token extends Span {
  /** `name` is in backticks; `unclosed` is a string, name or comment that runs to the end. */
  kind: 'word' | 'name' | 'string' | 'number' | 'symbol' | 'comment' | 'unclosed' | 'end';
  text: string;
  /** What the parser matches on: a word in capitals, or a symbol. */
  key: string;
}

const SPACE = /[ \t\n\r\f\v\u00a0\u1680\u2000-\u200a\u2028\u202f\u205f\u3000]*/y;
const PATTERNS: [Token['kind'], RegExp][] = [
  ['comment', /--(?:\\\n|[^\r\n])*/y],
  ['string', /[rR](?:'[^']*'|"[^"]*")|'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"/sy],
  ['number', /(?:(?:\d+\.\d*|\.\d+|\d+)(?:E[+-]?\d+)?(?:BD|[DF])?|\d+[LSY])(?!\w)/iy],
  ['word', /\w+/y],
  ['name', /`[^`]*(?:``[^`]*)*`/y],
  ['unclosed', /['"`].*/sy],
  ['symbol', /<=>|<>|<=|>=|!=|!<|!>|==|=>|->|\|\||\|>|::|./suy],
];

/** Block comments nest. */
function blockComment(sql: string, start: number): [Token['kind'], number] {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(sql); mark; mark = marks.exec(sql)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return ['comment', marks.lastIndex];
  }
  return ['unclosed', sql.length];
}

function scan(sql: string, start: number): [Token['kind'], number] {
  if (sql.startsWith('/*', start)) return blockComment(sql, start);
  const [kind, pattern] = PATTERNS.find(([, candidate]) => {
    candidate.lastIndex = start;
    return candidate.test(sql);
  })!;
  return [kind, pattern.lastIndex];
}

/** Never fails, so that completion can work on broken text. Comments are among the tokens. */
export function tokenize(sql: string): Token[] {
  const tokens: Token[] = [];
  for (let position = 0; ;) {
    SPACE.lastIndex = position;
    SPACE.test(sql);
    const start = SPACE.lastIndex;
    if (start >= sql.length) return tokens;
    const [kind, end] = scan(sql, start);
    const text = sql.slice(start, end);
    tokens.push({ kind, text, key: kind === 'word' ? text.toUpperCase() : kind === 'symbol' ? text : '', start, end });
    position = end;
  }
}

export const nameOf = ({ kind, text }: Token): string =>
  kind === 'name' ? text.slice(1, -1).replaceAll('``', '`') : text;

const ESCAPED: Record<string, string> = {
  '0': '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
};

export function stringOf({ text }: Token): string {
  if (/^r/i.test(text)) return text.slice(2, -1);
  return text
    .slice(1, -1)
    .replace(/\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[01][0-7]{2}|.)/gs, (_, code: string) => {
      if (code.length === 1) return ESCAPED[code] ?? code;
      return String.fromCodePoint(code.length === 3 ? parseInt(code, 8) : parseInt(code.slice(1), 16));
    });
}
