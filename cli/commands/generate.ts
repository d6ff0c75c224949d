import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Artifact } from '../../lib/emit/artifact';
import { decisionRows } from '../../lib/emit/decision-record';
import { generate } from '../../lib/pipeline/generate';
import { generateWithSample } from '../../lib/pipeline/generate-with-sample';
import { planInBrief } from '../../lib/pipeline/public';
import { textFlag, unreadable, type Run } from '../command';
import { loadDesign, loadSampleFor } from '../inputs';
import { alignedText } from '../terminal';

const EXECUTABLE = 0o755;

async function save(folder: string, artifacts: Artifact[]): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    for (const { name, text } of artifacts)
      await writeFile(join(folder, name), text, name.endsWith('.sh') ? { mode: EXECUTABLE } : {});
  } catch (error) {
    throw unreadable('cannot-write', `Cannot write to ${folder}: ${(error as Error).message}`);
  }
}

export const run: Run = async ([path], flags) => {
  const design = await loadDesign(path!);
  const [samplePath, out] = [textFlag(flags, 'sample'), textFlag(flags, 'out')];
  const { plan, findings, artifacts } =
    samplePath === undefined ? generate(design) : generateWithSample(design, await loadSampleFor(design, [samplePath]));
  if (out !== undefined) await save(out, artifacts);
  const files = artifacts.map(({ name, text }) =>
    out === undefined ? `==> ${name} <==\n${text}` : `Wrote ${join(out, name)}`,
  );
  return {
    findings,
    json: { plan: planInBrief(plan), artifacts },
    text: [alignedText(decisionRows(plan)), '', ...files].join('\n'),
  };
};
