import { codeUnits } from './code-units';
import { Dictionary, grown, hashOf } from './dictionary';

/** A cell that waits is four entries: its row, its start, its end and its hash. */
const ENTRIES = 4;

/** A column's cells as codes into its distinct texts. */
export class TextColumn {
  readonly dictionary = new Dictionary();
  /** By row: the code plus one. Zero, as in every row that was never set, is an empty cell. */
  private codes = new Int32Array(16);
  private waiting = new Int32Array(ENTRIES);
  private waitingEnd = 0;

  constructor(readonly name: string) {}

  /** Notes a cell that is a span of the current text. It must be flushed before that text is replaced. */
  note(row: number, units: Uint16Array, start: number, end: number): void {
    const at = this.waitingEnd;
    if (at === this.waiting.length) this.waiting = grown(this.waiting, at);
    const { waiting } = this;
    waiting[at] = row;
    waiting[at + 1] = start;
    waiting[at + 2] = end;
    waiting[at + 3] = hashOf(units, start, end);
    this.waitingEnd = at + ENTRIES;
  }

  /** Looking up one column's cells together keeps its dictionary in the processor's cache. */
  flush(source: string, units: Uint16Array): void {
    const { waiting, waitingEnd, dictionary } = this;
    for (let at = 0; at < waitingEnd; at += ENTRIES) {
      this.setCode(waiting[at]!, dictionary.add(source, units, waiting[at + 1]!, waiting[at + 2]!, waiting[at + 3]!));
    }
    this.waitingEnd = 0;
  }

  set(row: number, cell: string): void {
    const units = codeUnits(cell);
    this.setCode(row, this.dictionary.add(cell, units, 0, cell.length, hashOf(units, 0, cell.length)));
  }

  /** -1 for an empty cell. */
  codeAt(row: number): number {
    return (this.codes[row] ?? 0) - 1;
  }

  private setCode(row: number, code: number): void {
    if (row >= this.codes.length) this.codes = grown(this.codes, row);
    this.codes[row] = code + 1;
  }
}
