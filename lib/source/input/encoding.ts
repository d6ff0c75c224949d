import type { Encoding } from '../../design/reading';
import { hasMagic } from './bytes';

const REPLACEMENT = '\uFFFD';
const SNIFFED_BYTES = 2000;

/** Windows-1252 from 0x80 to 0x9F, which Node 20 decodes as Latin-1 control codes. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ';

const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** The encoding that a byte order mark gives away, or the zero bytes of UTF-16 without one. */
export function evidentEncoding(head: Uint8Array): Encoding | undefined {
  if (hasMagic(head, '\xEF\xBB\xBF')) return 'utf-8';
  if (hasMagic(head, '\xFF\xFE')) return 'utf-16le';
  if (hasMagic(head, '\xFE\xFF')) return 'utf-16be';
  const start = head.subarray(0, SNIFFED_BYTES);
  const zeroShare = (parity: number) =>
    start.filter((byte, index) => byte === 0 && index % 2 === parity).length / (start.length / 2);
  if (zeroShare(1) > 0.3 && zeroShare(0) < 0.05) return 'utf-16le';
  if (zeroShare(0) > 0.3 && zeroShare(1) < 0.05) return 'utf-16be';
  return undefined;
}

/**
 * Decodes a file chunk by chunk. With no encoding given it takes UTF-8, until the first bytes past ASCII show
 * that the file is Windows-1252: they may come long after its start.
 */
export class Decoder {
  encoding: Encoding;
  /** Whether some bytes meant nothing in the encoding. */
  damaged = false;
  private settled: boolean;
  private decoder: TextDecoder;
  private heldBack: Uint8Array = new Uint8Array();

  constructor(encoding: Encoding | undefined) {
    this.encoding = encoding ?? 'utf-8';
    this.settled = encoding !== undefined;
    this.decoder = new TextDecoder(this.encoding);
  }

  decode(chunk: Uint8Array, final: boolean): string {
    const text = this.settled ? this.decoder.decode(chunk, { stream: !final }) : this.decodeUnsettled(chunk, final);
    this.damaged ||= text.includes(REPLACEMENT);
    if (this.encoding !== 'windows-1252') return text;
    return text.replace(/[\x80-\x9F]/g, (char) => WINDOWS_1252[char.charCodeAt(0) - 0x80]!);
  }

  private decodeUnsettled(chunk: Uint8Array, final: boolean): string {
    const bytes = this.heldBack.length > 0 ? new Uint8Array([...this.heldBack, ...chunk]) : chunk;
    const text = this.decoder.decode(bytes, { stream: !final });
    const isAscii = text.length === bytes.length ? !text.includes(REPLACEMENT) : !/[\x80-\uFFFF]/.test(text);
    if (isAscii) {
      // All ASCII, but for a last character that the chunk cuts. The next call judges that one whole.
      this.heldBack = bytes.subarray(text.length);
      this.decoder = new TextDecoder();
      return text;
    }
    this.settled = true;
    const validReplacements = countOf(new TextDecoder('latin1').decode(bytes), /ï¿½/g);
    const invalid = countOf(text, /\uFFFD/g) - validReplacements;
    if (invalid <= countOf(text, /[\x80-\uFFFC]/g)) return text;
    this.encoding = 'windows-1252';
    this.decoder = new TextDecoder(this.encoding);
    return this.decoder.decode(bytes, { stream: !final });
  }
}
