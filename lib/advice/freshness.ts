import type { READERS } from '../design/schema';
import { listed, plural } from '../schema/quantities';
import type { Plan } from './plan';

type Reader = (typeof READERS)[number];

export const READER_NAMES: Record<Reader, string> = {
  spark: 'Spark',
  flink: 'Flink',
  hive: 'Hive',
  trino: 'Trino',
  presto: 'Presto',
  athena: 'Athena',
};
const HIVE_JAR = 'Hive needs hudi-hadoop-mr-bundle on its class path.';

/** What each reader sees, and how far behind the source it can be. */
export function freshnessOf({ facts, upkeep, table }: Plan, readers: readonly Reader[]): string[] {
  if (readers.length === 0) return [];
  const minutes = facts.commitMinutes.value;
  const names = (group: readonly Reader[]): string => listed(group.map((reader) => READER_NAMES[reader]));
  const current = `every commit, so up to ${plural(Math.ceil(minutes), 'minute')} behind`;
  const hiveJar = readers.includes('hive') ? ` ${HIVE_JAR}` : '';
  if (upkeep.compactEveryCommits === null) return [`${names(readers)}: ${current}.${hiveJar}`];

  const compacted = `only compacted files, so up to ${plural(Math.ceil(minutes * upkeep.compactEveryCommits), 'minute')} behind`;
  const native = readers.filter((reader) => reader === 'spark' || reader === 'flink');
  const catalogued = readers.filter((reader) => reader === 'hive' || reader === 'presto' || reader === 'athena');
  return [
    ...(native.length > 0 ? [`${names(native)}: ${current}.`] : []),
    ...(catalogued.length > 0
      ? [`${names(catalogued)}: ${table.name}_rt shows ${current}; ${table.name}_ro shows ${compacted}.${hiveJar}`]
      : []),
    ...(readers.includes('trino')
      ? [`Trino: its Hudi connector reads merge-on-read as ${table.name}_ro does, ${compacted}.`]
      : []),
  ];
}
