import type { Design } from '../../lib/design/schema';
import { cutIntoBatches } from '../../lib/pipeline/dry-run';
import type { Finding } from '../../lib/schema/findings';
import type { Table } from '../../lib/schema/values';
import { textFlag, unreadable, type Flags } from '../command';
import { loadSampleFor } from '../inputs';

export interface Batches {
  tables: Table[];
  /** One for each table. */
  names: string[];
  findings: Finding[];
}

/** Reads each file whole, as the design's column types. `--commits N` cuts each into that many. */
export async function loadBatches(design: Design, paths: string[], flags: Flags): Promise<Batches> {
  const cuts = textFlag(flags, 'commits') ?? '1';
  if (!/^[1-9]\d{0,3}$/.test(cuts))
    throw unreadable('usage', `--commits takes a count from 1 to 9999, and not "${cuts}".`);
  const batches: Batches = { tables: [], names: [], findings: [] };
  for (const file of paths) {
    const sample = await loadSampleFor(design, [file], { maxRows: Infinity });
    const tables = cutIntoBatches(sample.table(), Number(cuts));
    batches.tables.push(...tables);
    batches.names.push(...tables.map((_, at) => (tables.length > 1 ? `${file} (${at + 1}/${tables.length})` : file)));
    batches.findings.push(...sample.findings.map((finding) => ({ ...finding, place: { ...finding.place, file } })));
  }
  return batches;
}
