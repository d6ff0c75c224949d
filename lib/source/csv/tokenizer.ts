import { MAX_RECORD_BYTES } from '../limits';
import { CodeUnitBuffer, codeUnits } from './code-units';

export interface Syntax {
  separator: string;
  quote: string;
  escape: string;
  trim: boolean;
}

export const BARE = 0;
export const QUOTED = 1;
/** Quoted, with escapes that `cell` must undo. */
export const ESCAPED = 2;

/** unclosed: the row's first line is all that was taken. stray: text follows a closing quote, and the cell is kept as written. */
export type QuoteFault = 'unclosed' | 'stray';

const LF = 10;
const CR = 13;
const SPACE = 32;
const BACKSLASH = 92;
const NEEDS_MORE = -1;

/**
 * Steps through the rows of text that arrives in pieces. A row is spans of `text`, in lists that the next row reuses,
 * so nothing is allocated for a cell.
 */
export class Tokenizer {
  text = '';
  units = codeUnits('');
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly kinds: number[] = [];
  width = 0;
  /** The row's first line, from 1, and how many lines it spans. */
  line = 1;
  lines = 0;
  length = 0;
  fault: QuoteFault | undefined;

  private readonly buffer = new CodeUnitBuffer();
  private position = 0;
  private final = false;
  private readonly separator: number;
  private readonly quote: number;
  private readonly backslashes: boolean;
  private readonly escapes: RegExp;

  constructor(private readonly syntax: Syntax) {
    this.separator = syntax.separator.charCodeAt(0);
    this.quote = syntax.quote.charCodeAt(0);
    this.backslashes = syntax.escape === '\\';
    this.escapes = new RegExp(
      this.backslashes ? `\\\\([\\\\${syntax.quote}])` : `${syntax.quote}(${syntax.quote})`,
      'g',
    );
  }

  feed(text: string, final: boolean): this {
    this.text = [this.text.slice(this.position), text].join('');
    this.units = this.buffer.of(this.text);
    this.position = 0;
    this.final = final;
    return this;
  }

  /** The length of the row that is still waiting for its end. */
  get pending(): number {
    return this.units.length - this.position;
  }

  cell(index: number): string {
    const text = this.text.slice(this.starts[index], this.ends[index]);
    return this.kinds[index] === ESCAPED ? text.replace(this.escapes, '$1') : text;
  }

  cells(): string[] {
    return Array.from({ length: this.width }, (_, index) => this.cell(index));
  }

  /** Passes over one line whatever it holds: a title's lone quote must not swallow the header. */
  skipLine(): boolean {
    this.line += this.lines;
    this.lines = 1;
    return this.endRow(this.lineEnd(this.position));
  }

  /** Moves to the next row. False when the text runs out first. */
  next(): boolean {
    const { units, separator, quote, starts, ends, kinds } = this;
    const { trim } = this.syntax;
    this.line += this.lines;
    this.lines = 1;
    this.fault = undefined;
    let at = this.position;
    if (at >= units.length) return this.endRow(NEEDS_MORE);

    for (let width = 0; ; at++) {
      if (trim) while (units[at] === SPACE) at++;
      const start = at;
      if (at < units.length && units[at] === quote) {
        at = this.quotedCell(start, width);
        if (at === NEEDS_MORE || this.fault === 'unclosed') return this.endRow(at);
      } else {
        for (; at < units.length; at++) {
          const code = units[at];
          if (code === separator || code === LF || code === CR) break;
        }
        let end = at;
        if (trim) while (end > start && units[end - 1] === SPACE) end--;
        starts[width] = start;
        ends[width] = end;
        kinds[width] = BARE;
      }
      this.width = ++width;
      if (at >= units.length || units[at] !== separator) return this.endRow(at);
    }
  }

  /** Returns where the cell ends: at a separator, a line break or the end of the text. */
  private quotedCell(open: number, index: number): number {
    const { units, quote, backslashes } = this;
    let kind = QUOTED;
    let breaks = 0;
    let close = open + 1;
    for (; close < units.length; close++) {
      const code = units[close];
      if (code === LF || (code === CR && units[close + 1] !== LF)) breaks++;
      if (code !== quote && code !== BACKSLASH) continue;
      const following = units[close + 1];
      if (
        backslashes
          ? code === BACKSLASH && (following === quote || following === BACKSLASH)
          : code === quote && following === quote
      ) {
        kind = ESCAPED;
        close++;
      } else if (code === quote) break;
    }
    let end = close + 1;
    while (units[end] === SPACE && this.separator !== SPACE) end++;
    // Lines that run on past the limit of a record follow a quote that was never meant to open one.
    const isRunaway = breaks > 0 && close - this.position >= MAX_RECORD_BYTES;
    if (end >= units.length && !this.final && !isRunaway) return NEEDS_MORE;

    const isClosed = close < units.length && this.endsCell(end);
    if (!isClosed && (breaks > 0 || close >= units.length)) {
      this.fault = 'unclosed';
      this.lines = 1;
      this.width = index;
      return this.lineEnd(this.position);
    }
    if (!isClosed) this.fault = 'stray';
    while (!this.endsCell(end)) end++;
    this.lines += breaks;
    this.starts[index] = isClosed ? open + 1 : open;
    this.ends[index] = isClosed ? close : end;
    this.kinds[index] = isClosed ? kind : BARE;
    return Math.min(end, units.length);
  }

  private endsCell(at: number): boolean {
    const code = this.units[at];
    return at >= this.units.length || code === this.separator || code === LF || code === CR;
  }

  private lineEnd(from: number): number {
    let at = from;
    while (at < this.units.length && this.units[at] !== LF && this.units[at] !== CR) at++;
    return at;
  }

  private endRow(at: number): boolean {
    const { units } = this;
    // A CR at the end may be half of a CRLF.
    const isCut = at >= units.length - (units[at] === CR ? 1 : 0);
    if (at === NEEDS_MORE || (isCut && !this.final)) {
      this.lines = 0;
      return false;
    }
    const next = at + (units[at] === CR && units[at + 1] === LF ? 2 : 1);
    this.length = next - this.position;
    this.position = next;
    return true;
  }
}
