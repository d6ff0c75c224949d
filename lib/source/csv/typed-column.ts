import { isNumeric, type Column } from '../../schema/types';
import type { Value } from '../../schema/values';
import type { NumberStyle } from '../infer/number-style';
import { isMissing, isRounded, isTime, parseText, plainTextOf, type TextReading } from '../infer/text-reading';
import type { Misfits } from '../misfits';
import { tallyValues } from '../profile/profile-table';
import { summarize, type Tally } from '../profile/summarize';
import type { ColumnProfile } from '../sample';
import type { TextColumn } from './text-column';

/** The length of an ISO 8601 time up to its seconds. Anything after may be a zone. */
const CLOCK_END = 19;
const DATE_END = 10;

/** Some of a column's distinct texts, with their codes. */
export interface Texts {
  texts: string[];
  codes: number[];
}

export function selectTexts(all: readonly string[], pick: (text: string) => string | undefined): Texts {
  const selected: Texts = { texts: [], codes: [] };
  for (let code = 0; code < all.length; code++) {
    const text = pick(all[code]!);
    if (text === undefined) continue;
    selected.texts.push(text);
    selected.codes.push(code);
  }
  return selected;
}

/** A text as numbers, times and booleans see it. */
export function present(text: string, nulls: ReadonlySet<string>): string | undefined {
  const trimmed = text.trim();
  return isMissing(trimmed) || (trimmed.length <= 8 && nulls.has(trimmed)) ? undefined : trimmed;
}

function hasRepeats(numbers: Float64Array): boolean {
  const sorted = numbers.slice().sort();
  return sorted.some((value, index) => value === sorted[index + 1] || Number.isNaN(value));
}

/** A column of cells with its type. Values are parsed once for each distinct text, and only when asked for. */
export class TypedColumn {
  private readonly toPlain: (text: string) => string | undefined;
  private values: (Value | undefined)[] | undefined;
  private positions: Int32Array | undefined;

  constructor(
    readonly column: Column,
    private readonly cells: TextColumn,
    /** The texts that are not null. */
    private readonly filled: Texts,
    reading: TextReading,
    style: NumberStyle,
    private readonly timeZone: string,
  ) {
    this.toPlain = plainTextOf(reading, style);
  }

  valueAtRow(row: number): Value {
    if (!this.positions) {
      const positions = new Int32Array(this.cells.dictionary.texts.length).fill(-1);
      this.filled.codes.forEach((code, position) => (positions[code] = position));
      this.positions = positions;
    }
    const code = this.cells.codeAt(row);
    const position = code < 0 ? -1 : this.positions[code]!;
    return position < 0 ? null : this.valueAt(position);
  }

  /** For a type that was chosen rather than inferred. */
  checkFit(misfits: Misfits): void {
    const { name, type } = this.column;
    this.filled.texts.forEach((text, position) => {
      const value = this.valueAt(position);
      const loss = value === null ? 'null' : isRounded(this.toPlain(text)!, value, type) && 'rounded';
      if (loss) misfits.add(name, type, loss, text, this.countAt(position));
    });
  }

  /** `allFit` promises that every text is a value of the type, which allows the quick way. */
  profile(rows: number, allFit: boolean): ColumnProfile {
    const ranks = allFit ? this.ranksOfDistinctValues() : undefined;
    const tally: Tally = ranks
      ? { ranks, counts: this.filled.codes.map((_, at) => this.countAt(at)), valueAt: (at) => this.valueAt(at) }
      : tallyValues(
          this.filled.texts.map((_, at) => this.valueAt(at)),
          (at) => this.countAt(at),
        );
    return summarize(this.column, rows, tally, this.timeZone);
  }

  /** Sort keys that cost less than the values, if they prove that no two texts are one value, as 1.5 and 1.50 are. */
  private ranksOfDistinctValues(): Tally['ranks'] | undefined {
    const { type } = this.column;
    const { texts } = this.filled;
    if (type.kind === 'string') return texts;
    if (isNumeric(type)) {
      const numbers = new Float64Array(texts.length);
      for (let at = 0; at < texts.length; at++) numbers[at] = Number(this.toPlain(texts[at]!));
      return hasRepeats(numbers) ? undefined : numbers;
    }
    // Times of one ISO layout and zone sort as text. Elsewhere than in UTC, a clock change can make two of them one.
    if (!isTime(type) || this.timeZone !== 'UTC') return undefined;
    const [first = ''] = texts;
    const zone = /[^\d.].*/.exec(first.slice(CLOCK_END))?.[0] ?? '';
    const cells = this.cells.dictionary.texts;
    const isAlike = (text: string, at: number) =>
      cells[this.filled.codes[at]!]!.length === first.length &&
      text.length === first.length &&
      text[DATE_END] === first[DATE_END] &&
      text.endsWith(zone) &&
      (zone !== '' || !/[^\d.]/.test(text.slice(CLOCK_END)));
    return this.toPlain(first) === first && texts.every(isAlike) ? texts : undefined;
  }

  private countAt(position: number): number {
    return this.cells.dictionary.counts[this.filled.codes[position]!]!;
  }

  private valueAt(position: number): Value {
    this.values ??= new Array<Value | undefined>(this.filled.texts.length);
    const text = this.filled.texts[position]!;
    return (this.values[position] ??= parseText(this.toPlain(text), this.column.type, this.timeZone) ?? null);
  }
}
