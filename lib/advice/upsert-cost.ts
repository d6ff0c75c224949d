import type { Situation } from './plan';
import { upsertWork, type Layout } from './upsert-work';

const COMMIT = 2;
const FILE = 0.05;
const BATCH_ROW = 20e-6;
const KEY_SCANNED = 3e-6;
const FILTER_PROBED = 10e-6;
const KEY_LOOKED_UP = 100e-6;
const ROW_REWRITTEN = 5e-6;

/** Has no unit: only the ratio of two such costs means anything. */
export function upsertCost(situation: Situation, layout: Layout): number {
  const work = upsertWork(situation, layout);
  return (
    COMMIT +
    FILE * work.filesTouched +
    BATCH_ROW * situation.facts.batchRows.value +
    KEY_SCANNED * work.keysScanned +
    FILTER_PROBED * work.filtersProbed +
    KEY_LOOKED_UP * work.keysLookedUp +
    ROW_REWRITTEN * work.rowsRewritten
  );
}
