import type { TableType } from '../design/schema';
import { formatBytes, formatNumber, formatPercent, plural } from '../schema/quantities';
import { commitCost, rewritesTooMuch, type CommitCost } from './commit-cost';
import { usesFlink } from './engines';
import type { Advice, Situation } from './plan';
import { projectedRowsText } from './projection';
import { REWRITE_BYTES, REWRITE_RATIO } from './thresholds';

export const TABLE_TYPE_NAMES: Record<TableType, string> = { cow: 'copy-on-write', mor: 'merge-on-read' };

const undo = {
  hard: true,
  how: 'The type is stored with the table. Changing it means stopping every writer, and for merge-on-read a full compaction first.',
};
const LIMIT = `over ${formatBytes(REWRITE_BYTES)} and over ${REWRITE_RATIO} times what it brings`;

function rewriteArithmetic(situation: Situation, cost: CommitCost): string[] {
  const { batchRows, recordBytes, updateFraction, updates } = situation.facts;
  const where = updates.value === 'any' ? 'anywhere in' : 'on the most recent';
  return [
    projectedRowsText(situation),
    `A commit brings ${plural(batchRows.value, 'row')} × ${plural(recordBytes.value, 'byte')} = ${formatBytes(cost.bytesBrought)}`,
    `${formatPercent(updateFraction.value)} are updates: ${formatNumber(cost.updatedRows)} land ${where} ${plural(cost.reachRows, 'row')}, and touch about ${formatNumber(cost.filesTouched)} of ${plural(cost.reachFiles, 'file')}`,
    `Copy-on-write rewrites those files: ${formatBytes(cost.bytesRewritten)}, or ${formatNumber(cost.bytesRewritten / Math.max(cost.bytesBrought, 1), 1)} times what the commit brings`,
  ];
}

export function adviseTableType(situation: Situation): Advice<TableType> {
  if (situation.operation !== 'upsert') {
    const appends = situation.operation === 'append';
    return {
      value: 'cow',
      reason: `${appends ? 'An append' : 'An overwrite'} changes no stored row, so plain Parquet files cost nothing extra to write and are the fastest to read.`,
      arithmetic: [
        `${plural(situation.facts.batchRows.value, 'row')} a commit, 0 of them updates: no file is rewritten for a changed row`,
      ],
      runnerUp: { value: 'mor', why: 'Its logs only save work on updates, and it would need compaction.' },
      flip: 'Rows that are updated later.',
      undo,
    };
  }
  const cost = commitCost(situation);
  const arithmetic = rewriteArithmetic(situation, cost);
  const [rewritten, brought] = [formatBytes(cost.bytesRewritten), formatBytes(cost.bytesBrought)];
  const copyOnWrite = {
    value: 'cow',
    why: `Reads are faster and nothing needs compaction, but each commit rewrites ${rewritten}.`,
  } as const;
  if (situation.facts.cadence.value === 'streaming' || usesFlink(situation)) {
    return {
      value: 'mor',
      reason: `${usesFlink(situation) ? 'Flink commits at every checkpoint' : 'A stream commits often'}, so updates go to logs and files are rewritten only at compaction.`,
      arithmetic,
      runnerUp: copyOnWrite,
      flip: `Spark batches in place of the stream, unless a commit still rewrites ${LIMIT}.`,
      undo,
    };
  }
  if (rewritesTooMuch(cost)) {
    return {
      value: 'mor',
      reason: `Copy-on-write would rewrite ${rewritten} for each ${brought} that arrives, so updates go to logs.`,
      arithmetic,
      runnerUp: copyOnWrite,
      flip: `Batches of over ${plural(Math.ceil(cost.bytesRewritten / REWRITE_RATIO / situation.facts.recordBytes.value), 'row')}, or updates that reach only recent rows.`,
      undo,
    };
  }
  return {
    value: 'cow',
    reason: `A commit rewrites only about ${rewritten}, so the table can stay plain Parquet: the fastest to read, with no compaction.`,
    arithmetic,
    runnerUp: { value: 'mor', why: 'Commits are cheaper, but reads merge logs and the table needs compaction.' },
    flip: `A stream, or a commit that rewrites ${LIMIT}.`,
    undo,
  };
}
