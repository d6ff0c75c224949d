import { unsupported } from '../problems';
import { daysFrom, secondOfDay, type Fields } from './parsing';
import { MONTHS, type PatternPart } from './patterns';

const flattened = (parts: PatternPart[]): PatternPart[] =>
  parts.flatMap((part) => ('optional' in part ? [{ text: '[' }, ...flattened(part.optional), { text: ']' }] : [part]));

const MONTH = new RegExp(`^(${[...MONTHS, ...MONTHS.map((month) => month.slice(0, 3))].join('|')})`, 'i');
const ISO_OFFSETS = ['', '[0-5]\\d', ':[0-5]\\d'].map((minutes) => new RegExp(`^(Z|[+-]([01]\\d|2[0-3])${minutes})`));

/** How much of the text one field takes, or 0. */
function readField(letter: string, count: number, text: string, fields: Fields): number {
  if (letter === 'Z' && /^[a-z]{3}/i.test(text)) unsupported('the name of a time zone in a date');
  if (letter === 'X' || letter === 'Z') {
    const found = ISO_OFFSETS[letter === 'Z' ? 1 : count - 1]?.exec(text)?.[0] ?? '';
    return letter === 'Z' && found === 'Z' ? 0 : found.length;
  }
  const isMonthName = 'ML'.includes(letter) && count > 2;
  const [found] = (letter === 'a' ? /^[AP]M/i : isMonthName ? MONTH : /^-?\d+(E-?\d+)?/).exec(text) ?? [''];
  let value = Math.trunc(Number(found));
  if (letter === 'a') value = Number(/^p/i.test(found));
  if (isMonthName) value = MONTHS.findIndex((month) => month.toLowerCase().startsWith(found.toLowerCase())) + 1;
  if (letter === 'y' && count <= 2 && /^\d\d$/.test(found)) value += 2000;
  fields[letter === 'L' ? 'M' : letter] = value;
  return letter === 'x' ? 0 : found.length;
}

/**
 * Whether SimpleDateFormat, which Spark 2 used, reads the text. It allows any number of digits and ignores what follows
 * the pattern. Spark 3 fails the job on text that only this parser reads, where it would otherwise give NULL.
 */
export function oldParserReads(pattern: PatternPart[], text: string): boolean {
  const parts = flattened(pattern);
  const fields: Fields = {};
  let at = 0;
  for (const [index, part] of parts.entries()) {
    if ('text' in part) {
      if (!text.startsWith(part.text, at)) return false;
      at += part.text.length;
    } else if ('letter' in part) {
      const isNumber = !'aXZ'.includes(part.letter) && !('ML'.includes(part.letter) && part.count > 2);
      const end = isNumber && 'letter' in (parts[index + 1] ?? {}) ? at + part.count : text.length;
      while (text[at] === ' ' || text[at] === '\t') at++;
      const length = end > text.length ? 0 : readField(part.letter, part.count, text.slice(at, end), fields);
      if (length === 0) return false;
      at += length;
    }
  }
  const { y = 1970, M, d, S = 0 } = fields;
  const isJulianLeapDay = y < 1582 && y % 4 === 0 && M === 2 && d === 29;
  const wasSkipped = y === 1582 && M === 10 && d! > 4 && d! < 15;
  const isDate = isJulianLeapDay || (daysFrom(fields) !== undefined && !wasSkipped);
  return isDate && y > 0 && y < 292_278_995 && S >= 0 && S < 1000 && secondOfDay(fields) !== undefined;
}
