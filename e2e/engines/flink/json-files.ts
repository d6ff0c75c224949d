import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Writes a new folder with one file of these lines, and returns its URL. */
export async function folderWith(parent: string, lines: string[]): Promise<string> {
  const folder = await mkdtemp(join(parent, 'input-'));
  await writeFile(join(folder, 'part-0'), lines.map((line) => `${line}\n`).join(''));
  return pathToFileURL(folder).href;
}

/** Flink's JSON reader takes a number or a boolean as text too. */
export const jsonFolder = (parent: string, rows: object[]): Promise<string> =>
  folderWith(
    parent,
    rows.map((row) => JSON.stringify(row)),
  );
