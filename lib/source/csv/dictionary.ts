import { codeUnits } from './code-units';

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

/** A copy with room for at least `length` items. */
export function grown<List extends Int32Array | Uint16Array>(list: List, length: number): List {
  const larger = new (list.constructor as new (length: number) => List)(length * 2);
  larger.set(list);
  return larger;
}

/**
 * The distinct texts of a column, each with a code. Typing and profiling then look at each distinct text once.
 * Unlike a Map it takes a span of a larger text, so a repeated value allocates nothing.
 */
export class Dictionary {
  readonly texts: string[] = [];
  /** By code; longer than `texts`. */
  counts = new Int32Array(4);
  /** Open addressing. A slot is two entries: a hash, and its code plus one. */
  private slots = new Int32Array(16);
  /** The texts again, end to end, because code units compare faster here than in strings. */
  private pool = new Uint16Array(16);
  private offsets = new Int32Array(5);

  /** `units` are the code units of `source`. */
  add(source: string, units: Uint16Array, start: number, end: number, hash: number): number {
    const slot = this.slotOf(hash, units, start, end);
    const known = this.slots[slot + 1]! - 1;
    if (known >= 0) {
      this.counts[known]!++;
      return known;
    }
    const code = this.texts.push(source.slice(start, end)) - 1;
    this.store(code, units, start, end);
    this.slots[slot] = hash;
    this.slots[slot + 1] = code + 1;
    if (code * 4 > this.slots.length) this.rehash();
    return code;
  }

  has(text: string): boolean {
    const units = codeUnits(text);
    return this.slots[this.slotOf(hashOf(units, 0, units.length), units, 0, units.length) + 1] !== 0;
  }

  /** The slot that holds the text, or the free one where it belongs. */
  private slotOf(hash: number, units: Uint16Array, start: number, end: number): number {
    const { slots, pool, offsets } = this;
    const mask = slots.length - 2;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const code = slots[slot + 1]! - 1;
      if (code < 0) return slot;
      if (slots[slot] !== hash) continue;
      let stored = offsets[code]!;
      if (offsets[code + 1]! - stored !== end - start) continue;
      let at = start;
      while (at < end && units[at] === pool[stored++]) at++;
      if (at === end) return slot;
    }
  }

  private store(code: number, units: Uint16Array, start: number, end: number): void {
    if (code >= this.counts.length) {
      this.counts = grown(this.counts, code);
      this.offsets = grown(this.offsets, code + 1);
    }
    let stored = this.offsets[code]!;
    if (stored + end - start > this.pool.length) this.pool = grown(this.pool, stored + end - start);
    const { pool } = this;
    for (let at = start; at < end; at++) pool[stored++] = units[at]!;
    this.offsets[code + 1] = stored;
    this.counts[code] = 1;
  }

  private rehash(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from]! << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    this.slots = slots;
  }
}

export function hashOf(units: Uint16Array, start: number, end: number): number {
  let hash = FNV_OFFSET;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ units[at]!, FNV_PRIME);
  return hash ^ (hash >>> 15);
}
