/** Spark's Murmur3 differs from the standard one in its last bytes, so no library gives it. */

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const rotate32 = (value: number, by: number): number => (value << by) | (value >>> (32 - by));

export function murmur3(bytes: Uint8Array, seed: number): number {
  const view = viewOf(bytes);
  let hash = seed;
  for (let at = 0; at < bytes.length;) {
    const isWord = at + 4 <= bytes.length && at % 4 === 0;
    const word = isWord ? view.getInt32(at, true) : view.getInt8(at);
    hash ^= Math.imul(rotate32(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593);
    hash = (Math.imul(rotate32(hash, 13), 5) + 0xe6546b64) | 0;
    at += isWord ? 4 : 1;
  }
  hash ^= bytes.length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

const [P1, P2, P3, P4, P5] = [
  0x9e3779b185ebca87n,
  0xc2b2ae3d27d4eb4fn,
  0x165667b19e3779f9n,
  0x85ebca77c2b2ae63n,
  0x27d4eb2f165667c5n,
];

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);
const rotate64 = (value: bigint, by: bigint): bigint => wrap(value << by) | (wrap(value) >> (64n - by));
const round = (sum: bigint, word: bigint): bigint => wrap(rotate64(sum + word * P2, 31n) * P1);

export function xxHash64(bytes: Uint8Array, seed: bigint): bigint {
  const view = viewOf(bytes);
  let at = 0;
  let hash = seed + P5;
  if (bytes.length >= 32) {
    let lanes = [seed + P1 + P2, seed + P2, seed, seed - P1];
    for (; at + 32 <= bytes.length; at += 32)
      lanes = lanes.map((lane, index) => round(lane, view.getBigUint64(at + 8 * index, true)));
    hash = [1n, 7n, 12n, 18n].reduce((sum, by, index) => sum + rotate64(lanes[index]!, by), 0n);
    for (const lane of lanes) hash = (hash ^ round(0n, lane)) * P1 + P4;
  }
  hash += BigInt(bytes.length);
  for (; at + 8 <= bytes.length; at += 8) hash = rotate64(hash ^ round(0n, view.getBigUint64(at, true)), 27n) * P1 + P4;
  for (; at + 4 <= bytes.length; at += 4)
    hash = rotate64(hash ^ (BigInt(view.getUint32(at, true)) * P1), 23n) * P2 + P3;
  for (; at < bytes.length; at++) hash = rotate64(hash ^ (BigInt(bytes[at]!) * P5), 11n) * P1;
  hash = wrap(hash);
  hash = wrap((hash ^ (hash >> 33n)) * P2);
  hash = wrap((hash ^ (hash >> 29n)) * P3);
  return BigInt.asIntN(64, hash ^ (hash >> 32n));
}

const CRC_TABLE = Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  return crc;
});

export const crc32 = (bytes: Uint8Array): number =>
  ~bytes.reduce((crc, byte) => (crc >>> 8) ^ CRC_TABLE[(crc ^ byte) & 255]!, -1) >>> 0;
