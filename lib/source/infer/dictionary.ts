const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;

/**
 * The distinct texts of a column, each with a code. Typing and profiling then look at each distinct text once.
 * Unlike a Map it takes a span of a larger text, so a repeated value allocates nothing.
 */
export class Dictionary {
  readonly texts: string[] = [];
  readonly counts: number[] = [];
  /** Open addressing. A slot is two entries: a hash, and its code plus one. */
  private slots = new Int32Array(16);

  add(source: string, start = 0, end = source.length): number {
    let hash = FNV_OFFSET;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ source.charCodeAt(at), FNV_PRIME);
    hash ^= hash >>> 15;

    const { slots, texts } = this;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const code = slots[slot + 1]! - 1;
      const text = texts[code]!;
      if (text.length !== end - start || !source.startsWith(text, start)) continue;
      this.counts[code]!++;
      return code;
    }
    slots[slot] = hash;
    slots[slot + 1] = texts.push(source.slice(start, end));
    this.counts.push(1);
    if (texts.length * 4 > slots.length) this.grow();
    return texts.length - 1;
  }

  has(text: string): boolean {
    return this.texts.includes(text);
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 4);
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
