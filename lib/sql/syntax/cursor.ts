import type { SparkVersion } from '../../hudi/releases';
import { MAX_NESTING } from '../../schema/limits';
import { isSince, type SqlContext } from '../context';
import { closest, replacing, shown, SqlError, TooLarge, unsupported, type Remedy, type Span } from '../problems';
import { nameOf, type Token } from './tokens';
import type { Name } from './tree';

const CLAUSES = 'SELECT FROM WHERE GROUP ORDER HAVING LIMIT UNION LATERAL PARTITION DISTINCT'.split(' ');

/** The parser's place in a statement's tokens. */
export class Cursor {
  position = 0;
  /** Every function that the text calls by name. */
  readonly functions: Name[] = [];
  private depth = 0;
  private readonly last: Token;

  constructor(
    private readonly tokens: Token[],
    readonly context: SqlContext,
  ) {
    const end = tokens.at(-1)?.end ?? 0;
    this.last = { kind: 'end', text: '', key: '', start: end, end };
  }

  peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.last;
  }

  next(): Token {
    return this.tokens[this.position++] ?? this.last;
  }

  at(...keys: string[]): boolean {
    return keys.every((key, ahead) => this.peek(ahead).key === key);
  }

  atAny(...keys: string[]): boolean {
    return keys.includes(this.peek().key);
  }

  atName(ahead = 0): boolean {
    const { kind } = this.peek(ahead);
    return kind === 'word' || kind === 'name';
  }

  take(...keys: string[]): boolean {
    const found = this.at(...keys);
    if (found) this.position += keys.length;
    return found;
  }

  expect(key: string): void {
    if (!this.take(key)) this.expected(/\w/.test(key) ? key : `"${key}"`);
  }

  name(what = 'a name'): Name {
    if (!this.atName()) this.expected(what);
    const token = this.next();
    return { text: nameOf(token), start: token.start, end: token.end };
  }

  list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.take(',')) items.push(item());
    return items;
  }

  parenthesized<Inside>(inside: () => Inside): Inside {
    this.expect('(');
    const result = inside();
    this.expect(')');
    return result;
  }

  nested<Inside>(inside: () => Inside): Inside {
    if (++this.depth > MAX_NESTING) throw new TooLarge(`it is nested more than ${MAX_NESTING} deep`);
    const result = inside();
    this.depth--;
    return result;
  }

  /** From the start of `first` to the last token taken. */
  since(first: Span): Span {
    return { start: first.start, end: this.peek(-1).end };
  }

  reject(message: string, span: Span = this.peek(), remedies?: Remedy[]): never {
    throw new SqlError('sql-syntax', message, span, remedies);
  }

  requireSpark(first: SparkVersion, what: string, span: Span = this.peek(), remedies?: Remedy[]): void {
    if (isSince(this.context, first)) return;
    this.reject(`${what} needs Spark ${first}, and the target is Spark ${this.context.spark}.`, span, remedies);
  }

  unsupported(what: string): never {
    return unsupported(what, this.peek());
  }

  expected(what: string): never {
    const found = this.peek();
    const problem = `Expected ${what}, but ${found.kind === 'end' ? 'the query ends' : `found ${shown(found.text)}`}.`;
    if (/\p{L}/u.test(found.key) && found.kind === 'symbol') {
      this.reject(`${problem} A name with such a letter goes in backticks.`);
    }
    // A misspelt keyword passes for an alias, so the parser stops a word or two after it.
    for (const suspect of [found, this.peek(-1), this.peek(-2)]) {
      const isKnown = this.context.columns.some(({ name }) => name.toUpperCase() === suspect.key);
      const meant = suspect.kind === 'word' && suspect.key.length > 3 && !isKnown && closest(suspect.key, CLAUSES);
      if (meant && meant !== suspect.key && meant[0] === suspect.key[0]) {
        this.reject(`${problem} Did you mean ${meant} for ${suspect.text}?`, suspect, [replacing(suspect, meant)]);
      }
    }
    this.reject(problem, found.kind === 'end' ? this.peek(-1) : found);
  }
}
