import { printDesign } from '../../lib/design/parse';
import { suggestDesign } from '../../lib/pipeline/public';
import { textFlag, Unreadable, type Run } from '../command';
import { openFiles } from '../inputs';

export const run: Run = async (paths, flags) => {
  const { design, findings } = await suggestDesign(await openFiles(paths), textFlag(flags, 'table'));
  if (!design) throw new Unreadable(findings);
  return { findings, json: { design }, text: printDesign(design).trimEnd() };
};
