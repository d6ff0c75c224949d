import type { Design } from '../../../lib/design/schema';
import { startDesign } from '../../../lib/pipeline/start-design';
import { toTextRows } from '../../../lib/schema/value-text';
import type { TextRow } from '../../../lib/schema/values';
import { readSample } from '../../../lib/source';

/** The design that the wizard starts from this text, and the rows that it read. */
export async function designOfSample(text: string): Promise<{ design: Design; rows: TextRow[] }> {
  const sample = await readSample([{ name: 'sample', blob: new Blob([text]) }]);
  return { design: startDesign(sample), rows: toTextRows(sample.table(), 'UTC') };
}
