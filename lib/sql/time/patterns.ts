import { fail, shown, unsupported } from '../problems';

/** A run of one letter, some literal text, or a part in brackets that may be absent. */
export type PatternPart = { letter: string; count: number } | { text: string } | { optional: PatternPart[] };

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');

/** Monday is 0. */
export const weekdayOf = (days: number): number => (((days + 3) % 7) + 7) % 7;

/** The letters that we implement, and how many of each Spark allows in a row. */
const LONGEST: Record<string, number> = {
  y: 6,
  M: 4,
  L: 4,
  d: 2,
  D: 3,
  E: 4,
  Q: 4,
  q: 4,
  a: 1,
  H: 2,
  h: 2,
  K: 2,
  k: 2,
  m: 2,
  s: 2,
  S: 9,
  X: 5,
  x: 5,
  Z: 5,
};
const NOT_IMPLEMENTED = 'GFVvzOBg';

function letterPart(letter: string, count: number, pattern: string, parsing: boolean): PatternPart {
  const reject = (problem: string): never => fail(`The date pattern ${shown(pattern)} ${problem}`);
  if ('YWwuec'.includes(letter))
    reject(`has the week-based letter ${letter}, which Spark refuses${letter === 'Y' ? '; the year is yyyy' : ''}`);
  if (parsing && 'EFQq'.includes(letter)) reject(`has ${letter}, which Spark can print and cannot read`);
  if (NOT_IMPLEMENTED.includes(letter) || (letter === 'Z' && count === 4))
    unsupported(`the date pattern letter ${letter}`);
  if (!LONGEST[letter]) reject(`has the unknown letter ${letter}; put literal text in single quotes, as in 'T'`);
  return count > LONGEST[letter]! ? reject(`has too many of the letter ${letter}`) : { letter, count };
}

/** Reads one of Java's date patterns, with Spark's restrictions. */
export function parsePattern(pattern: string, parsing: boolean): PatternPart[] {
  const open: PatternPart[][] = [[]];
  for (const [text] of pattern.matchAll(/([a-zA-Z])\1*|'(?:[^']|'')*'|./gs)) {
    const parts = open.at(-1)!;
    if (/^[a-zA-Z]/.test(text)) parts.push(letterPart(text[0]!, text.length, pattern, parsing));
    else if (text === '[') parts.push({ optional: open[open.push([]) - 1]! });
    else if (text === ']' && open.length > 1) open.pop();
    else if (text === "'") unsupported('a date pattern with an unclosed quote');
    else if (/^[\]{}#]$/.test(text)) fail(`The date pattern ${shown(pattern)} has a stray ${text}`);
    else if (text.startsWith("'") && text.slice(1, -1).includes("'"))
      unsupported('a date pattern with a doubled quote');
    else parts.push({ text: text === "''" ? "'" : text.startsWith("'") ? text.slice(1, -1) : text });
  }
  return open[0]!;
}
