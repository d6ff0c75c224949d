/** Thrown when the bytes end too soon, or cannot be Avro. */
export class AvroFault extends Error {}

const MAX_VARINT_BYTES = 10;
/** A double holds seven groups of seven bits exactly. */
const EXACT_VARINT_BYTES = 7;
/** Items such as nulls take no bytes, so a damaged count would otherwise never run out. */
const MAX_ITEMS_PER_BYTE = 1000;

/** Avro's binary encoding of primitives. */
export class ByteReader {
  at = 0;
  /** How many records that contain themselves are open. */
  depth = 0;
  private itemsLeft: number;
  private readonly view: DataView;

  constructor(readonly data: Uint8Array) {
    this.view = new DataView(data.buffer, data.byteOffset, data.byteLength);
    this.itemsLeft = (data.length + 1) * MAX_ITEMS_PER_BYTE;
  }

  private advance(length: number): number {
    if (length < 0 || this.at + length > this.data.length) throw new AvroFault('the data ends too soon');
    return (this.at += length) - length;
  }

  long(): bigint {
    const start = this.at;
    const rough = this.int();
    if (this.at - start <= EXACT_VARINT_BYTES) return BigInt(rough);
    const zigzag = this.data.subarray(start, this.at).reduceRight((sum, byte) => (sum << 7n) | BigInt(byte & 0x7f), 0n);
    return BigInt.asIntN(64, (zigzag >> 1n) ^ -(zigzag & 1n));
  }

  int(): number {
    let zigzag = 0;
    for (let index = 0, weight = 1; index < MAX_VARINT_BYTES; index++, weight *= 128) {
      const byte = this.data[this.advance(1)]!;
      zigzag += (byte & 0x7f) * weight;
      if (byte < 0x80) return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
    }
    throw new AvroFault('a number never ends');
  }

  boolean(): boolean {
    return this.data[this.advance(1)] !== 0;
  }

  float(): number {
    return this.view.getFloat32(this.advance(4), true);
  }

  double(): number {
    return this.view.getFloat64(this.advance(8), true);
  }

  bytes(length = this.int()): Uint8Array {
    return this.data.subarray(this.advance(length), this.at);
  }

  /** An array or a map: blocks of items, until an empty one. */
  items<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let count; (count = this.int()) !== 0;) {
      // A negative count is followed by the block's size in bytes.
      if (count < 0) this.int();
      this.itemsLeft -= Math.abs(count);
      if (this.itemsLeft < 0 || Math.abs(count) > this.data.length + MAX_ITEMS_PER_BYTE)
        throw new AvroFault('a list is longer than its data');
      for (let left = Math.abs(count); left > 0; left--) items.push(read());
    }
    return items;
  }

  oneOf<Choice>(choices: readonly Choice[]): Choice {
    const choice = choices[this.int()];
    if (choice === undefined) throw new AvroFault('a choice is not among those of the schema');
    return choice;
  }
}
