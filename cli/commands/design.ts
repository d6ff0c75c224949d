import { basename } from 'node:path';
import { printDesign } from '../../lib/design/parse';
import { generateWithSample } from '../../lib/pipeline/generate-with-sample';
import { startDesign } from '../../lib/pipeline/start-design';
import { textFlag, type Run } from '../command';
import { loadSample } from '../inputs';

export const run: Run = async (paths, flags) => {
  const sample = await loadSample(paths, { table: textFlag(flags, 'table') });
  const design = startDesign(sample, basename(paths[0]!));
  return {
    findings: generateWithSample(design, sample).findings,
    json: { design },
    text: printDesign(design).trimEnd(),
  };
};
