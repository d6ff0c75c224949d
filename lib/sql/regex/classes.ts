import { unsupported } from '../problems';

export type CharacterTest = (code: number) => boolean;

/** Looks ASCII up in a table, since most text is. */
export function tabled(test: CharacterTest): CharacterTest {
  const ascii = Array.from({ length: 128 }, (_, code) => test(code));
  return (code) => ascii[code] ?? test(code);
}

const matching = (pattern: RegExp): CharacterTest => tabled((code) => pattern.test(String.fromCodePoint(code)));

/** Java's classes know only ASCII. */
export const SHORTHANDS: Readonly<Record<string, CharacterTest>> = {
  d: matching(/\d/),
  w: matching(/\w/),
  s: matching(/[ \t-\r]/),
  h: matching(/[ \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000]/),
  v: matching(/[\n-\r\x85\u2028\u2029]/),
};

export const isLineEnd = matching(/[\n\r\x85\u2028\u2029]/);
export const isWordLetter = matching(/[\p{L}\p{Nd}_]/u);

const NAMED = new Map(
  Object.entries({
    Lower: /[a-z]/,
    Upper: /[A-Z]/,
    Alpha: /[a-z]/i,
    Digit: /\d/,
    Alnum: /[a-z\d]/i,
    XDigit: /[a-f\d]/i,
    Punct: /[!-/:-@[-`{-~]/,
    Graph: /[!-~]/,
    Print: /[ -~]/,
    Blank: /[ \t]/,
    Space: /[ \t-\r]/,
    Cntrl: /(?=\p{ASCII})\p{Cc}/u,
    ASCII: /\p{ASCII}/u,
    IsAlphabetic: /\p{Alphabetic}/u,
  }),
);

/** What stands in the braces of \p{…}. */
export function namedClass(name: string): CharacterTest {
  if (NAMED.has(name)) return matching(NAMED.get(name)!);
  const category = /^(?:Is)?(L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cf]?)$/.exec(name)?.[1];
  const script = /^Is(Latin|Greek|Cyrillic|Arabic|Hebrew|Han|Hiragana|Katakana|Hangul|Thai)$/.exec(name)?.[1];
  if (!category && !script) unsupported(`the regular expression class \\p{${name}}`);
  return matching(new RegExp(`\\p{${category ?? `Script=${script}`}}`, 'u'));
}

/** Java's (?i) folds only ASCII. */
export const eitherCase =
  (test: CharacterTest): CharacterTest =>
  (code) =>
    test(code) || ((code | 32) >= 97 && (code | 32) <= 122 && test(code ^ 32));
