import { openAsBlob } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { parseDesignText } from '../lib/design/parse';
import { sourceColumnsOf, timeZoneOf } from '../lib/design/query';
import type { Design } from '../lib/design/schema';
import { readSample, type ReadOptions, type Sample, type SampleFile } from '../lib/source';
import { Unreadable, unreadable } from './command';
import { placedInDesign } from './design-lines';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

async function openFile(path: string): Promise<SampleFile> {
  const name = basename(path);
  try {
    if (path === '-' || path === '/dev/stdin') return { name: 'stdin', blob: new Blob([await buffer(process.stdin)]) };
    // A pipe has no size, so it is read whole.
    return { name, blob: (await stat(path)).isFile() ? await openAsBlob(path) : new Blob([await readFile(path)]) };
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw unreadable('cannot-open', `Cannot read ${path}: ${CAUSES[code] ?? message}.`);
  }
}

export const openFiles = (paths: string[]): Promise<SampleFile[]> => Promise.all(paths.map(openFile));

export async function loadDesign(path: string): Promise<Design> {
  const bytes = new Uint8Array(await (await openFile(path)).blob.arrayBuffer());
  // PowerShell's `>` writes UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
  const { design, findings } = parseDesignText(text);
  if (design) return design;
  throw new Unreadable(findings.map((finding) => placedInDesign(finding, path, text)));
}

export async function loadSample(paths: string[], options: ReadOptions = {}): Promise<Sample> {
  const sample = await readSample(await openFiles(paths), options);
  if (!sample.readable) throw new Unreadable(sample.findings);
  return sample;
}

/** A sample given with a design is read as the design's column types. */
export const loadSampleFor = (design: Design, paths: string[], options: ReadOptions = {}): Promise<Sample> =>
  loadSample(paths, {
    columns: sourceColumnsOf(design),
    earlier: design.source.reading,
    timeZone: timeZoneOf(design),
    ...options,
  });
