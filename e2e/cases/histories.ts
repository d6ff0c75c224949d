import fc from 'fast-check';
import type { TextColumn } from '../../lib/schema/columns';
import type { TextRow } from '../../lib/schema/values';

/** `version` names each row, and `note` is often null, so the winner and what filled it can be told apart. */
export const HISTORY_COLUMNS: TextColumn[] = [
  { name: 'id', type: 'string' },
  { name: 'version', type: 'string' },
  { name: 'note', type: 'string' },
  { name: 'seq', type: 'bigint' },
  { name: '_hoodie_is_deleted', type: 'boolean' },
  { name: 'part', type: 'string' },
];

const oneIn = (count: number) => fc.noBias(fc.integer({ min: 1, max: count })).map((draw) => draw === 1);

const change = fc.record({
  seq: fc.noBias(fc.integer({ min: 1, max: 6 })),
  deletes: oneIn(4),
  moves: oneIn(4),
  noNote: oneIn(2),
});

const changesInCommit = fc.oneof(
  { weight: 5, arbitrary: fc.constant([]) },
  { weight: 6, arbitrary: fc.tuple(change) },
  { weight: 1, arbitrary: fc.tuple(change, change) },
);

/**
 * Random histories, one a key, as one list of rows a commit: updates, late rows, ties, deletes, moves and nulls.
 * Hudi picks between a log file and a rewrite by whether a commit brings a partition new keys. So even keys stay in a
 * partition that gets all of its keys at once, and odd keys come at any time and move, also to the null partition.
 */
export function randomHistories(seed: number, keys: number, commits: number, keysMove = true): TextRow[][] {
  const history = fc.array(changesInCommit, { minLength: commits, maxLength: commits });
  const histories = fc.sample(fc.noBias(history), { seed, numRuns: keys });
  return Array.from({ length: commits }, (_, commit) =>
    histories.flatMap((changes, key) => {
      const settled = key % 2 === 0;
      const first = [{ seq: 3, deletes: false, moves: false, noNote: false }];
      return (settled && commit === 0 ? first : changes[commit]!).map(({ seq, deletes, moves, noNote }, at) => ({
        id: `k${key}`,
        version: `${commit + 1}.${at}`,
        note: noNote ? null : `n${commit + 1}.${at}`,
        seq: String(seq),
        _hoodie_is_deleted: String(deletes),
        part: settled ? 'settled' : (keysMove ? moves : key % 4 === 1) ? null : 'a/b',
      }));
    }),
  );
}
