import { MAX_NESTING } from '../../schema/limits';
import { fail, shown, TooLarge, unsupported } from '../problems';
import { eitherCase, isLineEnd, namedClass, SHORTHANDS, tabled, type CharacterTest } from './classes';

export type Anchor = 'start' | 'end' | 'last-line-end' | 'line-start' | 'line-end' | 'boundary' | 'no-boundary';

export type RegexNode =
  | { kind: 'character'; test: CharacterTest }
  | { kind: 'sequence' | 'choice'; items: RegexNode[] }
  | { kind: 'group'; index: number; body: RegexNode }
  | { kind: 'atomic'; body: RegexNode }
  | { kind: 'look'; behind: boolean; negated: boolean; body: RegexNode }
  | { kind: 'repeat'; least: number; most: number; lazy: boolean; body: RegexNode }
  | { kind: 'reference'; index: number }
  | { kind: 'anchor'; anchor: Anchor };

export interface Regex {
  root: RegexNode;
  groups: number;
  names: Map<string, number>;
}

const CONTROLS: Record<string, number> = { t: 9, n: 10, f: 12, r: 13, a: 7, e: 27 };
const ANCHORS: Record<string, Anchor> = { A: 'start', z: 'end', Z: 'last-line-end', b: 'boundary', B: 'no-boundary' };

const withoutQuoting = (pattern: string): string =>
  pattern.replace(
    /\\Q(.*?)(?:\\E|$)|\\./gs,
    (all, quoted?: string) => quoted?.replace(/./gsu, (letter) => `\\x{${letter.codePointAt(0)!.toString(16)}}`) ?? all,
  );

/** Reads one of Java's regular expressions. */
export function parseRegex(written: string): Regex {
  const pattern = withoutQuoting(written);
  const names = new Map<string, number>();
  let [position, groups, depth] = [0, 0, 0];
  let flags = '';

  const reject = (problem: string): never => fail(`The regular expression ${shown(written)} ${problem}`);
  const cased = (test: CharacterTest): CharacterTest => (flags.includes('i') ? eitherCase(test) : test);

  function take(expected: RegExp): RegExpExecArray | null {
    expected.lastIndex = position;
    const match = expected.exec(pattern);
    if (match) position = expected.lastIndex;
    return match;
  }

  function nested<Inside>(inside: () => Inside): Inside {
    if (++depth > MAX_NESTING) throw new TooLarge(`a regular expression is nested more than ${MAX_NESTING} deep`);
    const result = inside();
    depth--;
    return result;
  }

  /** One character, or an escape that stands for a class. */
  function element(): number | CharacterTest {
    if (!take(/\\/y)) return take(/./suy)![0].codePointAt(0)!;
    const coded = take(/x\{([\da-fA-F]{1,6})\}|x([\da-fA-F]{2})|u([\da-fA-F]{4})|0([0-3][0-7]{2}|[0-7]{1,2})/y);
    if (coded?.[3] && /^d[89a-f]/i.test(coded[3])) unsupported('a surrogate in a regular expression');
    if (coded) return coded[4] ? parseInt(coded[4], 8) : parseInt(coded[1] ?? coded[2] ?? coded[3]!, 16);
    const letter = take(/./suy)?.[0] ?? reject('ends with a backslash');
    if (!/[a-z\d]/i.test(letter)) return letter.codePointAt(0)!;
    if (CONTROLS[letter]) return CONTROLS[letter];
    if (/[cNRXGk]/.test(letter)) unsupported(`\\${letter} in a regular expression`);
    const name = /p/i.test(letter) ? take(/\{([^}]*)\}|(\w)/y) : null;
    if (name && flags.includes('i')) unsupported('a named class in a regular expression that ignores case');
    const test = name
      ? namedClass(name[1] ?? name[2]!)
      : (SHORTHANDS[letter.toLowerCase()] ?? reject(`has the unknown escape \\${letter}`));
    return letter < 'a' ? (code) => !test(code) : test;
  }

  function classMember(): CharacterTest {
    if (take(/\[/y)) return nested(characterClass);
    if (position >= pattern.length) reject('has a [ that is never closed');
    const low = element();
    if (typeof low !== 'number') return low;
    const high = take(/-(?=[^[\]])/y) ? element() : low;
    return typeof high === 'number' && high >= low
      ? cased((code) => code >= low && code <= high)
      : reject('has a range that runs backwards');
  }

  function characterClass(): CharacterTest {
    const negated = Boolean(take(/\^/y));
    const sets: CharacterTest[][] = [[]];
    do {
      if (take(/&&/y)) sets.push([]);
      else sets.at(-1)!.push(classMember());
    } while (!take(/\]/y));
    if (sets.some((set) => set.length === 0)) unsupported('an empty side of && in a regular expression');
    return tabled((code) => sets.every((set) => set.some((test) => test(code))) !== negated);
  }

  function group(): RegexNode | undefined {
    const outer = flags;
    const change = take(/\?([a-zA-Z]*)(?:-([a-zA-Z]*))?([:)])/y);
    if (change) {
      if (/[^ims]/.test(change[1]!)) unsupported(`the flags (?${change[1]}) in a regular expression`);
      flags = [...flags, ...change[1]!].filter((flag) => !change[2]?.includes(flag)).join('');
      if (change[3] === ')') return undefined;
    }
    const [, mark, name] = (change ? null : take(/\?(?:(<?[=!]|>)|<([a-zA-Z][a-zA-Z\d]*)>)/y)) ?? [];
    const index = change || mark ? 0 : ++groups;
    if (name && names.size === names.set(name, index).size) reject(`has two groups called ${name}`);
    const body = nested(choice);
    if (!take(/\)/y)) reject('has a ( that is never closed');
    flags = outer;
    if (mark)
      return mark === '>'
        ? { kind: 'atomic', body }
        : { kind: 'look', behind: mark[0] === '<', negated: mark.endsWith('!'), body };
    return index > 0 ? { kind: 'group', index, body } : body;
  }

  function atom(): RegexNode | undefined {
    if (take(/\(/y)) return group();
    if (take(/\[/y)) return { kind: 'character', test: characterClass() };
    if (take(/\./y)) return { kind: 'character', test: flags.includes('s') ? () => true : (code) => !isLineEnd(code) };
    if (take(/\^/y)) return { kind: 'anchor', anchor: flags.includes('m') ? 'line-start' : 'start' };
    if (take(/\$/y)) return { kind: 'anchor', anchor: flags.includes('m') ? 'line-end' : 'last-line-end' };
    if (take(/[*+?]|\{(?!\d)/y))
      reject(`has a ${pattern[position - 1]} with nothing to repeat; put \\\\ before it to match it`);
    if (take(/\{|\\[1-9]\d/y)) unsupported('this form of regular expression');
    const [, escape] = take(/\\([AzZbB1-9])/y) ?? [];
    if (escape && ANCHORS[escape]) return { kind: 'anchor', anchor: ANCHORS[escape] };
    if (escape)
      return flags.includes('i')
        ? unsupported('a back reference that ignores case')
        : { kind: 'reference', index: Number(escape) };
    const found = element();
    return { kind: 'character', test: typeof found === 'number' ? cased((code) => code === found) : found };
  }

  function repeated(body: RegexNode): RegexNode {
    const [, symbol, from, comma, to, mode] = take(/(?:([*+?])|\{(\d+)(,(\d*))?\})([?+]?)/y) ?? [];
    if (mode === undefined) return body;
    const least = symbol ? Number(symbol === '+') : Number(from);
    const most = symbol === '?' ? 1 : symbol || to === '' ? Infinity : comma ? Number(to) : least;
    if (most < least) reject('has a count that runs backwards');
    const node: RegexNode = { kind: 'repeat', least, most, lazy: mode === '?', body };
    return mode === '+' ? { kind: 'atomic', body: node } : node;
  }

  function choice(): RegexNode {
    const branches: RegexNode[] = [];
    do {
      const items: RegexNode[] = [];
      while (position < pattern.length && !'|)'.includes(pattern[position]!)) {
        const next = atom();
        if (next) items.push(repeated(next));
      }
      branches.push({ kind: 'sequence', items });
    } while (take(/\|/y));
    return branches.length === 1 ? branches[0]! : { kind: 'choice', items: branches };
  }

  const root = choice();
  return position < pattern.length ? reject('has a ) that closes nothing') : { root, groups, names };
}
