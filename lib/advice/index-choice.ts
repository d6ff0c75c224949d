import type { TableType } from '../design/schema';
import { globalRecordIndex, hasIndex, isRecordIndex, type IndexName } from '../hudi/indexes';
import { formatNumber, formatPercent, plural } from '../schema/quantities';
import { bucketsCopyLeast, bucketsPay } from './bucket-saving';
import { caveatsOf } from './caveats';
import { commitCost } from './commit-cost';
import { usesFlink, usesSpark } from './engines';
import { sizeIsKnown } from './facts';
import {
  lateDeleteDuplicates,
  looksKeysUp,
  recordIndexFor,
  rowsMove,
  suitsBloom,
  updatesMostRows,
} from './index-needs';
import type { Advice, Situation } from './plan';
import { projectedRowsText } from './projection';
import { wantsSecondaryIndex } from './query-indexes';
import { BLOOM_UPDATE_FRACTION, COW_BUCKET_ROWS, FLINK_STATE_ROWS, GLOBAL_JOIN_ROWS, SIMPLE_ROWS } from './thresholds';

type Choice = Pick<Advice<IndexName>, 'value' | 'reason' | 'runnerUp' | 'flip'>;
type Rule = (situation: Situation, tableType: TableType) => Choice | null;

const withoutLookups: Rule = (situation) => {
  if (looksKeysUp(situation)) return null;
  if (situation.operation === 'overwrite' && situation.key.length > 0) {
    return {
      value: 'BUCKET',
      reason:
        'An overwrite looks nothing up, and buckets give it a steady number of files that a query by key can prune.',
      runnerUp: { value: 'NONE', why: 'Hudi sizes the files itself, with no count to choose.' },
      flip: 'A table with no key, or rows updated in place.',
    };
  }
  return {
    value: 'NONE',
    reason: `${situation.operation === 'append' ? 'An append' : 'An overwrite'} never looks a key up, so there is no index to pay for.`,
    runnerUp:
      situation.key.length > 0
        ? { value: 'SIMPLE', why: 'Needed only to drop or refuse a key that is already stored.' }
        : null,
    flip: 'Rows that are updated later, or repeats that must be dropped.',
  };
};

const bothEngines: Rule = (situation) =>
  usesFlink(situation) && usesSpark(situation)
    ? {
        value: 'BUCKET',
        reason: 'Spark and Flink both write, and hashing is the one way in which both find the same file for a key.',
        runnerUp: null,
        flip: 'One engine as the only writer.',
      }
    : null;

const movingRowsOnFlink: Rule = (situation) => {
  if (!rowsMove(situation) || !usesFlink(situation)) return null;
  const hasRecordIndex = hasIndex(situation.hudi, 'GLOBAL_RECORD_LEVEL_INDEX', 'flink');
  if (hasRecordIndex && situation.projected.rows > FLINK_STATE_ROWS) {
    return {
      value: 'GLOBAL_RECORD_LEVEL_INDEX',
      reason: `Rows change partition, and ${plural(situation.projected.rows, 'key')} are too many for Flink's state.`,
      runnerUp: {
        value: 'FLINK_STATE',
        why: 'It holds every key in the job, and reloads them all after a fresh start.',
      },
      flip: `Under ${plural(FLINK_STATE_ROWS, 'row')}, or a partition value that never changes.`,
    };
  }
  return {
    value: 'FLINK_STATE',
    reason: "Rows change partition, and Flink's state index finds a key in any partition and moves its row.",
    runnerUp: hasRecordIndex
      ? {
          value: 'GLOBAL_RECORD_LEVEL_INDEX',
          why: "It lives with the table and not in the job, but Flink's support for it is new.",
        }
      : { value: 'BUCKET', why: 'It needs no state, but only a partition value that never changes makes it right.' },
    flip: 'A partition value that never changes.',
  };
};

const movingRowsOnSpark: Rule = (situation) => {
  if (!rowsMove(situation)) return null;
  const recordIndex = globalRecordIndex(situation.hudi);
  const rows = plural(situation.projected.rows, 'row');
  const tooManyToJoin = situation.projected.rows >= GLOBAL_JOIN_ROWS;
  // A table of unknown size may be far larger than assumed.
  if (situation.projected.rows > SIMPLE_ROWS || (tooManyToJoin && !sizeIsKnown(situation.facts))) {
    return {
      value: recordIndex,
      reason: `Rows change partition, and the global record index finds each one among ${rows} without reading them all.`,
      runnerUp: { value: 'GLOBAL_SIMPLE', why: 'Nothing to maintain, but every commit reads every key of the table.' },
      flip: `A known size of up to ${plural(SIMPLE_ROWS, 'row')}, or a partition value that never changes.`,
    };
  }
  const bloom = suitsBloom(situation) || (tooManyToJoin && !updatesMostRows(situation));
  return {
    value: bloom ? 'GLOBAL_BLOOM' : 'GLOBAL_SIMPLE',
    reason: `Rows change partition, and ${rows} are few enough to ${bloom ? "check every file's filter" : 'search whole'} on each commit.`,
    runnerUp: {
      value: recordIndex,
      why: 'Its cost stays flat as the table grows, but it is a second table to keep up.',
    },
    flip: `Over ${plural(SIMPLE_ROWS, 'row')}, or a partition value that never changes.`,
  };
};

const stream: Rule = (situation, tableType) => {
  if (usesFlink(situation)) {
    return {
      value: 'BUCKET',
      reason: 'Flink hashes each key to its file, with no state to hold or to rebuild after a restart.',
      runnerUp: {
        value: 'FLINK_STATE',
        why: 'No count to choose, but every key lives in the job and is reloaded after a fresh start.',
      },
      flip: 'Rows that change partition. For growth that nobody can predict, use consistent hashing.',
    };
  }
  if (situation.facts.cadence.value !== 'streaming' || tableType !== 'mor') return null;
  const recordIndex = recordIndexFor(situation);
  if (recordIndex && wantsSecondaryIndex(situation)) {
    return {
      value: recordIndex,
      reason:
        'The lookup columns need a record index, and beside buckets on merge-on-read it would make queries miss rows.',
      runnerUp: { value: 'BUCKET', why: 'Commits are faster, but the lookup columns get only column statistics.' },
      flip: 'No lookup columns.',
    };
  }
  return {
    value: 'BUCKET',
    reason: 'A stream commits often, and hashing finds the file of each key with no lookup at all.',
    runnerUp: recordIndex && {
      value: recordIndex,
      why: 'No count to choose, so it suits growth that nobody can predict, but each commit looks keys up.',
    },
    flip: 'Batches in place of the stream, rows that change partition, or lookup columns.',
  };
};

const smallBatches: Rule = (situation, tableType) =>
  tableType === 'mor' && bucketsPay(situation) && bucketsCopyLeast(situation)
    ? {
        value: 'BUCKET',
        reason:
          'Hashing finds the file of each key with no lookup, and only with buckets do new rows go to logs too, so no commit rewrites a file.',
        runnerUp: {
          value: recordIndexFor(situation) ?? 'BLOOM',
          why: "No count to choose, so it suits growth that nobody can predict, but each commit looks keys up, and new rows rewrite each partition's smallest file.",
        },
        flip: 'Rows that change partition, lookup columns, much larger batches, or partitions so large that compacting them costs more.',
      }
    : null;

const smallOrMostlyUpdated: Rule = (situation) => {
  const small = situation.projected.rows <= SIMPLE_ROWS;
  if (!small && !updatesMostRows(situation)) return null;
  return {
    value: 'SIMPLE',
    reason: small
      ? `${plural(situation.projected.rows, 'row')} are few enough to join with each batch, and there is no index to maintain.`
      : 'Each batch updates most of the table, so any index would read most keys, and a join has nothing to maintain.',
    runnerUp: {
      value: recordIndexFor(situation) ?? 'BLOOM',
      why: 'It pays off once reading every key costs more than keeping an index up.',
    },
    flip: `Over ${plural(SIMPLE_ROWS, 'row')}, with batches that update under half of them.`,
  };
};

const orderedKeys: Rule = (situation) =>
  suitsBloom(situation)
    ? {
        value: 'BLOOM',
        reason: "Keys arrive in order and few rows are updates, so each file's key range rules most files out.",
        runnerUp: {
          value: recordIndexFor(situation) ?? 'SIMPLE',
          why: 'It does not depend on the order of keys, but costs more on each commit here.',
        },
        flip: `Random keys, or ${formatPercent(BLOOM_UPDATE_FRACTION)} updates or more.`,
      }
    : null;

function largeTable(situation: Situation, tableType: TableType): Choice {
  const recordIndex = recordIndexFor(situation);
  const bucket = { value: 'BUCKET', why: 'No lookup at all, but the count is fixed once the table exists.' } as const;
  const simple = {
    value: 'SIMPLE',
    why: `A vendor's sizing guide picks it, but that guide knows no record index, and SIMPLE's cost grows with the table. Buckets are advised against on copy-on-write above ${plural(COW_BUCKET_ROWS, 'row')}.`,
  } as const;
  if (recordIndex && lateDeleteDuplicates(situation, tableType, recordIndex) && !wantsSecondaryIndex(situation)) {
    return {
      value: 'BUCKET',
      reason: `Rows are deleted, and on merge-on-read Hudi ${situation.hudi}'s record index can forget a key at a late delete and then duplicate its row.`,
      runnerUp: { value: recordIndex, why: 'No count to choose, but it is right only if no delete ever arrives late.' },
      flip: 'Hudi 1.1 or later, or no deletes.',
    };
  }
  if (!recordIndex) {
    return {
      value: tableType === 'mor' ? 'BUCKET' : 'BLOOM',
      reason: "The same key is a separate row in each partition, and Hudi's record indexes would mix those rows up.",
      runnerUp: { value: 'SIMPLE', why: 'Also right, but it reads every key of each partition that a batch touches.' },
      flip: 'Keys that are unique across the table.',
    };
  }
  return {
    value: recordIndex,
    reason: `A record index looks up only the batch's keys, so a commit's cost does not grow with the ${plural(situation.projected.rows, 'row')} stored.`,
    runnerUp: tableType === 'mor' ? bucket : simple,
    flip: `Up to ${plural(SIMPLE_ROWS, 'row')}, or ordered keys with under ${formatPercent(BLOOM_UPDATE_FRACTION)} updates.`,
  };
}

/** The first rule that applies decides. */
const RULES: Rule[] = [
  withoutLookups,
  bothEngines,
  movingRowsOnFlink,
  movingRowsOnSpark,
  stream,
  smallBatches,
  smallOrMostlyUpdated,
  orderedKeys,
];

function undoOf(index: IndexName): Advice<IndexName>['undo'] {
  if (index === 'BUCKET')
    return {
      hard: true,
      how: 'Buckets are the layout of the files: moving to or from them means rewriting the table.',
    };
  if (isRecordIndex(index)) {
    return {
      hard: true,
      how: 'Every writer must keep it on, and adding it or changing its scope means building it over all stored rows.',
    };
  }
  return {
    hard: false,
    how: 'It stores nothing of its own. Any index of the same scope but BUCKET can replace it, in all writers at once.',
  };
}

export function adviseIndex(situation: Situation, tableType: TableType): Advice<IndexName> {
  const { facts, projected } = situation;
  const choice = RULES.map((rule) => rule(situation, tableType)).find(Boolean) ?? largeTable(situation, tableType);
  const { updatedRows } = commitCost(situation);
  const updates = `${plural(facts.batchRows.value, 'row')} a commit × ${formatPercent(facts.updateFraction.value)} = ${plural(updatedRows, 'update')}`;
  const share = `${formatPercent(updatedRows / Math.max(projected.rows, 1))} of the table`;
  const lookups = looksKeysUp(situation)
    ? [`${updates}, or ${share}; keys are ${facts.keyOrder.value}`]
    : [`${formatNumber(facts.batchRows.value)} rows a commit, and 0 keys to look up`];
  return {
    ...choice,
    arithmetic: [projectedRowsText(situation), ...lookups],
    undo: undoOf(choice.value),
    caveats: caveatsOf(situation, { tableType, index: choice.value }),
  };
}
