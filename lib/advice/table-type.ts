import type { TableType } from '../design/schema';
import { formatBytes, formatNumber, formatPercent, plural } from '../schema/quantities';
import { bucketsAreSound, bucketSaving, bucketsPay } from './bucket-saving';
import { commitCost, rewritesTooMuch, type CommitCost } from './commit-cost';
import { readerSkipsLogs, usesFlink } from './engines';
import type { Advice, Situation } from './plan';
import { projectedRowsText } from './projection';
import { REWRITE_BYTES, REWRITE_RATIO, SAVED_BATCHES, SAVED_ROWS } from './thresholds';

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

/** Logs save little without buckets, so an index that the user has fixed otherwise leaves them out of the choice. */
function weighsBuckets(situation: Situation): boolean {
  const { existing, overrides } = situation.design;
  const index = (existing ?? overrides)?.index ?? 'BUCKET';
  return index === 'BUCKET' && bucketsAreSound(situation) && !readerSkipsLogs(situation);
}

function savingArithmetic(situation: Situation): string[] {
  const { onCopyOnWrite, withBuckets, needed } = bucketSaving(situation);
  return [
    `Stored rows copied a commit: ${formatNumber(onCopyOnWrite)} on copy-on-write, and ${formatNumber(withBuckets)} with logs and buckets, compaction included`,
    `Those are worth it from a saving of max(${formatNumber(SAVED_ROWS)}, ${SAVED_BATCHES} × ${formatNumber(situation.facts.batchRows.value)}) = ${plural(needed, 'row')}`,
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
      flip: 'Spark batches in place of the stream, if they are large beside the files that they touch.',
      undo,
    };
  }
  const withBuckets = weighsBuckets(situation);
  const saving = bucketSaving(situation);
  if (withBuckets && bucketsPay(situation)) {
    const copied = plural(saving.onCopyOnWrite, 'stored row');
    return {
      value: 'mor',
      reason: `Copy-on-write would copy ${copied} for each ${formatNumber(situation.facts.batchRows.value)} that a commit brings, so changes go to logs.`,
      arithmetic: [...arithmetic, ...savingArithmetic(situation)],
      runnerUp: {
        value: 'cow',
        why: `Reads are faster and nothing needs compaction, but each commit copies ${copied}.`,
      },
      flip: `A saving of under ${plural(saving.needed, 'row')} a commit: a smaller table, larger batches, or updates that reach fewer rows.`,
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
    reason: `A commit rewrites about ${rewritten} for the ${brought} that it brings, so the table can stay plain Parquet: the fastest to read, with no compaction.`,
    arithmetic: [...arithmetic, ...(withBuckets ? savingArithmetic(situation) : [])],
    runnerUp: { value: 'mor', why: 'Commits are cheaper, but reads merge logs and the table needs compaction.' },
    flip: withBuckets
      ? `A stream, or a known size at which logs and buckets save over ${plural(saving.needed, 'row')} a commit.`
      : `A stream, or a commit that rewrites ${LIMIT}.`,
    undo,
  };
}
