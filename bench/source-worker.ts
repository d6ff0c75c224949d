import { readSample } from '../lib/source';

export interface ReadRequest {
  file: File;
  maxRows?: number;
}
export interface ReadReply {
  rows: number;
  distinct: number[];
}

onmessage = async ({ data: { file, maxRows } }: MessageEvent<ReadRequest>) => {
  const sample = await readSample([{ name: file.name, blob: file }], { maxRows });
  postMessage({
    rows: sample.rowCount,
    distinct: sample.profile().map(({ distinct }) => distinct),
  } satisfies ReadReply);
};
