import { rm, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { mavenJar, runTool } from '../cli/engine/downloads';
import { prepareLocalSpark } from '../cli/engine/local-spark';
import { sparkBundle } from '../lib/hudi/releases';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const { sparkHome, folder } = await prepareLocalSpark({ spark: '3.5' });
await rm(folder, { recursive: true });

const constants: Record<string, Record<string, string>> = {};
// Where a key was renamed, the older spelling stays: later releases take it as an alias.
for (const hudi of ['0.15.0', '1.2.0'] as const) {
  const jar = await mavenJar(sparkBundle(hudi, '3.5'));
  const classPath = [jar, join(sparkHome, 'jars', '*')].join(delimiter);
  const printed = await runTool('java', ['-cp', classPath, here('./record-hudi-constants.java'), jar]);
  for (const [owner, name, text] of printed.split('\n').map((line) => line.split('\t'))) {
    if (owner && name && text) (constants[owner] ??= {})[name] ??= text;
  }
}
await writeFile(here('../lib/hudi/config/recorded/constants.json'), `${JSON.stringify(constants, null, 2)}\n`);
