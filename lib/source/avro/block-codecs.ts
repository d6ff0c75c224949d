import { Inflate } from 'fflate';
import { formatBytes, KIB } from '../../schema/quantities';
import { joinBytes } from '../input/bytes';
import { MAX_BLOCK_BYTES } from '../limits';
import { Refusal } from '../refusal';
import { ByteReader } from './byte-reader';

export type Decompress = (block: Uint8Array) => Uint8Array;

const INFLATE_STEP = 8 * KIB;
const SNAPPY_CHECKSUM_BYTES = 4;

function checkSize(bytes: number): void {
  if (bytes <= MAX_BLOCK_BYTES) return;
  throw new Refusal(
    'decompressed-too-large',
    `One block decompresses to over ${formatBytes(MAX_BLOCK_BYTES)}, which is the limit.`,
  );
}

function inflate(block: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = [];
  let size = 0;
  const stream = new Inflate((part) => {
    parts.push(part);
    checkSize((size += part.length));
  });
  for (let at = 0; at < block.length; at += INFLATE_STEP) stream.push(block.subarray(at, at + INFLATE_STEP));
  return joinBytes(parts);
}

async function snappy(): Promise<Decompress> {
  const { snappyUncompress } = await import('hyparquet');
  return (block) => {
    // The length is a varint too, but not in zigzag.
    const zigzag = new ByteReader(block).int();
    const length = zigzag < 0 ? -2 * zigzag - 1 : 2 * zigzag;
    checkSize(length);
    const output = new Uint8Array(length);
    snappyUncompress(block.subarray(0, -SNAPPY_CHECKSUM_BYTES), output);
    return output;
  };
}

async function zstandard(): Promise<Decompress> {
  const { Decompress: Stream } = await import('fzstd');
  return (block) => {
    const parts: Uint8Array[] = [];
    let size = 0;
    new Stream((part) => {
      parts.push(part);
      checkSize((size += part.length));
    }).push(block, true);
    return joinBytes(parts);
  };
}

export async function decompressorFor(codec: string, file: string): Promise<Decompress> {
  if (codec === 'null') return (block) => block;
  if (codec === 'deflate') return inflate;
  if (codec === 'snappy') return snappy();
  if (codec === 'zstandard') return zstandard();
  const message = `${file} is compressed with ${codec}. Write it with snappy, deflate or zstandard, or give its schema instead.`;
  throw new Refusal('unknown-codec', message, { file });
}
