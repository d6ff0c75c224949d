import { isRecordIndex } from '../hudi/indexes';
import type { Situation } from './plan';
import { upsertWork, type Layout } from './upsert-work';

// Rough weights, in seconds on two cores. docs/benchmarks.md says which are measured and which assumed.
const COMMIT = 5;
const FILE = 0.05;
const BATCH_ROW = 100e-6;
const KEY_SCANNED = 3e-6;
const FILTER_PROBED = 40e-6;
const RECORD_INDEX_COMMIT = 5;
const KEY_LOOKED_UP = 200e-6;
const ROW_REWRITTEN = 9e-6;

/** Only the ratio of two such costs means anything. */
export function upsertCost(situation: Situation, layout: Layout): number {
  const work = upsertWork(situation, layout);
  return (
    COMMIT +
    (isRecordIndex(layout.index) ? RECORD_INDEX_COMMIT : 0) +
    FILE * work.filesTouched +
    BATCH_ROW * situation.facts.batchRows.value +
    KEY_SCANNED * work.keysScanned +
    FILTER_PROBED * work.filtersProbed +
    KEY_LOOKED_UP * work.keysLookedUp +
    ROW_REWRITTEN * work.rowsRewritten
  );
}
