import { Dictionary, grown } from './dictionary';

/** A column's cells as codes into its distinct texts. */
export class TextColumn {
  readonly dictionary = new Dictionary();
  /** By row: the code plus one. Zero, as in every row that was never set, is an empty cell. */
  private codes = new Int32Array(16);

  constructor(readonly name: string) {}

  set(row: number, source: string, units: Uint16Array, start: number, end: number): void {
    if (row >= this.codes.length) this.codes = grown(this.codes, row);
    this.codes[row] = this.dictionary.add(source, units, start, end) + 1;
  }

  /** -1 for an empty cell. */
  codeAt(row: number): number {
    return (this.codes[row] ?? 0) - 1;
  }
}
