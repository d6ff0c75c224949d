import type { ReactNode } from 'react';
import { Term } from '../ui/term';

/** By the pattern of a term's spellings. Table types, indexes and buckets are explained on their own cards. */
const TERMS: Record<string, string> = {
  'upserts?': 'An upsert updates the row that has the same key, or adds the row if there is none.',
  'commits?': 'A commit is one write to the table, which readers see whole or not at all.',
  'compactions?': "Compaction folds a merge-on-read table's logs of updates into its Parquet files.",
  clustering: 'Clustering rewrites small files into larger ones.',
  'cleaner|cleaning': 'The cleaner deletes old versions of files once nobody should need them.',
  'file groups?': 'A file group is one data file with its later versions and logs; a key lives in one.',
  'metadata table': "The metadata table is Hudi's own table of files and indexes, kept inside yours.",
  'bulk insert': 'A bulk insert writes rows without looking for those that the table already holds.',
  'global index': 'A global index looks for a key in every partition, so a row can move between them.',
  'record index': 'The record index stores the file of every key.',
  'secondary index': "A secondary index leads from a column's value to the keys of its rows.",
  'column statistics': "Column statistics hold each file's lowest and highest values, so that queries can skip files.",
  'consistent hashing': 'Consistent hashing lets buckets split as they grow, instead of keeping one count.',
  'ordering fields?': 'Of two rows with one key, the higher value of the ordering field wins.',
  'incremental readers?': 'An incremental reader asks only for the rows that changed since its last read.',
  'copy-on-write': 'Copy-on-write rewrites each file that an update touches.',
  'merge-on-read': 'Merge-on-read appends updates to logs, which reads merge.',
};
const MEANINGS = Object.values(TERMS);
const ANY_TERM = new RegExp(
  `(?<![\\w.])(?:${Object.keys(TERMS)
    .map((spellings) => `(${spellings})`)
    .join('|')})(?!\\.?\\w)`,
  'gi',
);

/** Text in which each of Hudi's terms carries its meaning, the first time that it appears. */
export function Explained({ children: text }: { children: string }): ReactNode {
  const parts: ReactNode[] = [];
  const seen = new Set<number>();
  let from = 0;
  for (const { 0: term, index, ...groups } of text.matchAll(ANY_TERM)) {
    const which = MEANINGS.findIndex((_, at) => groups[at + 1] !== undefined);
    if (seen.has(which)) continue;
    seen.add(which);
    parts.push(
      text.slice(from, index),
      <Term key={which} meaning={MEANINGS[which]!}>
        {term}
      </Term>,
    );
    from = index + term.length;
  }
  return [...parts, text.slice(from)];
}
