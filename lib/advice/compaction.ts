import { COMMITS_BETWEEN_COMPACTIONS } from '../hudi/defaults';
import { commitCost, rewritesTooMuch } from './commit-cost';
import { usesFlink } from './engines';
import type { Situation } from './plan';
import { MOST_COMMITS_BETWEEN_COMPACTIONS, REWRITE_RATIO } from './thresholds';

/**
 * A compaction rewrites what one copy-on-write commit would. Where that is too much, it waits until the logs hold
 * enough to be worth it, unless a reader that sees only compacted files would fall behind.
 */
export function commitsBetweenCompactions(situation: Situation): number {
  const cost = commitCost(situation);
  const readsCompactedOnly = situation.design.catalog?.readers?.includes('trino');
  if (usesFlink(situation) || readsCompactedOnly || !rewritesTooMuch(cost)) return COMMITS_BETWEEN_COMPACTIONS;
  const worthwhile = Math.ceil(cost.bytesRewritten / (REWRITE_RATIO * cost.bytesBrought));
  return Math.min(Math.max(worthwhile, COMMITS_BETWEEN_COMPACTIONS), MOST_COMMITS_BETWEEN_COMPACTIONS);
}
