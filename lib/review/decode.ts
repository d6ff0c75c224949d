import { Decoder, evidentEncoding } from '../source/input/encoding';
import type { ReviewFile } from './job';

export const decodeFile = (name: string, bytes: Uint8Array): ReviewFile => ({
  name,
  text: new Decoder(evidentEncoding(bytes)).decode(bytes, true),
});
