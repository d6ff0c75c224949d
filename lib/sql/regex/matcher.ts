import type { Run } from '../evaluation/run';
import { TooLarge, unsupported } from '../problems';
import { isLineEnd, isWordLetter, type CharacterTest } from './classes';
import type { Anchor, Regex, RegexNode } from './syntax';

/** Whether the rest of the expression matches from here. */
type Step = (at: number) => boolean;
type Of<Kind> = Extract<RegexNode, { kind: Kind }>;

/** The start and end of the match and of each group in turn, or -1. */
export type Match = number[];

const RUNAWAY =
  'a regular expression backtracks without end in sight on one of the values. Remove a repeat inside a repeat, as in (a+)+';
const STEPS_PER_CHARGE = 1024;
const COST_OF_STEP = 4;
const STEPS_PER_SEARCH = 5_000_000;
const STEPS_PER_CHARACTER = 100;

const widthOf = (code: number): number => (code > 0xffff ? 2 : 1);
const codeBefore = (text: string, at: number): number =>
  text.codePointAt(at - 2)! > 0xffff ? text.codePointAt(at - 2)! : text.charCodeAt(at - 1);
const splitsLineEnd = (text: string, at: number): boolean => text[at - 1] === '\r' && text[at] === '\n';
const isBoundary = (text: string, at: number): boolean =>
  (at > 0 && isWordLetter(codeBefore(text, at))) !== (at < text.length && isWordLetter(text.codePointAt(at)!));
const atLineEnd = (text: string, at: number): boolean =>
  at === text.length || (isLineEnd(text.charCodeAt(at)) && !splitsLineEnd(text, at));

const ANCHORS: Record<Anchor, (text: string, at: number) => boolean> = {
  start: (_, at) => at === 0,
  end: (text, at) => at === text.length,
  'line-start': (text, at) =>
    at < text.length && (at === 0 || (isLineEnd(text.charCodeAt(at - 1)) && !splitsLineEnd(text, at))),
  'line-end': atLineEnd,
  'last-line-end': (text, at) => atLineEnd(text, at) && text.length - at <= (splitsLineEnd(text, at + 1) ? 2 : 1),
  boundary: isBoundary,
  'no-boundary': (text, at) => !isBoundary(text, at),
};

function longest(node: RegexNode): number {
  if (node.kind === 'character') return 2;
  if (node.kind === 'repeat') return node.most * longest(node.body);
  if ('items' in node) return node.items.reduce((sum, item) => sum + longest(item), 0);
  return node.kind === 'reference' ? Infinity : 'body' in node ? longest(node.body) : 0;
}

/**
 * A backtracking matcher, as Java's is. JavaScript's own differs in many details and cannot be stopped; an engine
 * that runs in linear time has no lookaround or back references. This one counts its steps against the run's budget.
 */
export function matcherFor({ root, groups }: Regex, run: Run): (input: string, from: number) => Match | undefined {
  let text = '';
  let found: Match = [];
  let [steps, limit] = [0, 0];

  function charge(): true {
    if (++steps % STEPS_PER_CHARGE > 0) return true;
    run.spend(STEPS_PER_CHARGE * COST_OF_STEP, 'a regular expression takes far too long over these rows');
    if (steps > limit) throw new TooLarge(RUNAWAY);
    return true;
  }

  /** The position after one character that passes the test, or -1. */
  function advance(test: CharacterTest, at: number): number {
    const code = text.codePointAt(at);
    return charge() && code !== undefined && test(code) ? at + widthOf(code) : -1;
  }

  /** A loop in place of recursion, so that .* can cover long text. */
  const repeatCharacter =
    ({ least, most, lazy }: Of<'repeat'>, test: CharacterTest, next: Step): Step =>
    (start) => {
      let [at, count] = [start, 0];
      for (; count < most; count++) {
        if (lazy && count >= least && next(at)) return true;
        const after = advance(test, at);
        if (after < 0 && lazy) return false;
        if (after < 0) break;
        at = after;
      }
      for (; count >= least && charge(); count--) {
        if (next(at)) return true;
        if (lazy) break;
        at -= widthOf(codeBefore(text, at));
      }
      return false;
    };

  function repeat({ least, most, lazy, body }: Of<'repeat'>, next: Step): Step {
    let [count, began] = [0, -1];
    function withCount(newCount: number, start: number, step: Step, at: number): boolean {
      const saved = [count, began] as const;
      [count, began] = [newCount, start];
      const matched = step(at);
      [count, began] = saved;
      return matched;
    }
    const again = (at: number): boolean => count < most && withCount(count + 1, at, once, at);
    // A round that took nothing ends the loop.
    const choose: Step = (at) =>
      charge() &&
      (at === began ? next(at) : count < least ? again(at) : lazy ? next(at) || again(at) : again(at) || next(at));
    const once = build(body, choose);
    return (at) => withCount(0, -1, choose, at);
  }

  function group({ index, body }: Of<'group'>, next: Step): Step {
    let start = -1;
    const inside = build(body, (at) => {
      const [oldStart, oldEnd] = [found[2 * index]!, found[2 * index + 1]!];
      [found[2 * index], found[2 * index + 1]] = [start, at];
      if (next(at)) return true;
      [found[2 * index], found[2 * index + 1]] = [oldStart, oldEnd];
      return false;
    });
    return (at) => {
      const outer = start;
      start = at;
      const matched = inside(at);
      start = outer;
      return matched;
    };
  }

  function lookBehind(body: RegexNode): Step {
    const reach = longest(body);
    if (!Number.isFinite(reach)) unsupported('a lookbehind of no fixed length');
    let target = 0;
    const inside = build(body, (at) => at === target);
    return (at) => {
      target = at;
      for (let start = at; start >= Math.max(at - reach, 0); start--) if (charge() && inside(start)) return true;
      return false;
    };
  }

  function build(node: RegexNode, next: Step): Step {
    switch (node.kind) {
      case 'character':
        return (at) => {
          const after = advance(node.test, at);
          return after >= 0 && next(after);
        };
      case 'sequence':
        return node.items.reduceRight((rest, item) => build(item, rest), next);
      case 'choice': {
        const branches = node.items.map((item) => build(item, next));
        return (at) => charge() && branches.some((branch) => branch(at));
      }
      case 'group':
        return group(node, next);
      case 'repeat':
        return node.body.kind === 'character' ? repeatCharacter(node, node.body.test, next) : repeat(node, next);
      case 'anchor':
        return (at) => ANCHORS[node.anchor](text, at) && next(at);
      case 'look': {
        const holds = node.behind ? lookBehind(node.body) : build(node.body, () => true);
        return (at) => holds(at) !== node.negated && next(at);
      }
      case 'atomic': {
        let end = 0;
        const inside = build(node.body, (at) => (end = at) >= 0);
        return (at) => inside(at) && next(end);
      }
      case 'reference':
        return (at) => {
          const [start = -1, end] = found.slice(2 * node.index);
          return start >= 0 && text.startsWith(text.slice(start, end), at) && next(at + end! - start);
        };
    }
  }

  const whole = build(root, (at) => (found[1] = at) >= 0);
  return (input, from) => {
    text = input;
    limit = steps + STEPS_PER_SEARCH + STEPS_PER_CHARACTER * text.length;
    found = new Array<number>(2 * groups + 2).fill(-1);
    for (let at = from; at <= text.length; at += widthOf(text.codePointAt(at) ?? 0)) {
      found[0] = at;
      if (whole(at)) return found;
    }
    return undefined;
  };
}
