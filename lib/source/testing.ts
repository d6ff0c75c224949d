import { printType } from '../schema/type-text';
import { toTextRows } from '../schema/value-text';
import type { TextRow } from '../schema/values';
import { readSample, type ReadOptions, type Sample } from '.';

type Contents = string | Uint8Array;

/** A sample as tests compare it. */
export interface Seen extends Sample {
  /** "id bigint NOT NULL", by column. */
  types: string[];
  rows: TextRow[];
  /** Of errors and warnings, each with its line if it has one: "broken-row@3". */
  problems: string[];
}

export async function read(contents: Contents | Contents[], options: ReadOptions = {}): Promise<Seen> {
  const files = [contents]
    .flat()
    .map((part, index) => ({ name: `file${index + 1}`, blob: new Blob([part as BlobPart]) }));
  const sample = await readSample(files, options);
  return {
    ...sample,
    types: sample.columns.map(({ name, type, nullable }) => `${name} ${printType(type)}${nullable ? '' : ' NOT NULL'}`),
    rows: toTextRows(sample.table(1000), 'UTC'),
    problems: sample.findings
      .filter(({ severity }) => severity !== 'info')
      .map(({ id, place }) => (place?.line ? `${id}@${place.line}` : id)),
  };
}
