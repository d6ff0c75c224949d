const WORTH_ENCODING = 1000;

function copyInto(units: Uint16Array, text: string): Uint16Array {
  for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
  return units;
}

/** A text's UTF-16 code units, which scan several times faster than charCodeAt. */
export const codeUnits = (text: string): Uint16Array => copyInto(new Uint16Array(text.length), text);

/** The same for one large text after another, in memory that is reused: fresh pages cost more than the copying. */
export class CodeUnitBuffer {
  private bytes = new Uint8Array();
  private units = new Uint16Array();

  /** Valid until the next call. */
  of(text: string): Uint16Array {
    if (text.length < WORTH_ENCODING) return codeUnits(text);
    if (text.length > this.units.length) {
      this.bytes = new Uint8Array(Math.ceil(text.length * 1.1));
      this.units = new Uint16Array(this.bytes.length);
    }
    const [bytes, units] = [this.bytes.subarray(0, text.length), this.units.subarray(0, text.length)];
    const isAscii = new TextEncoder().encodeInto(text, bytes).read === text.length;
    if (!isAscii) return copyInto(units, text);
    units.set(bytes);
    return units;
  }
}
