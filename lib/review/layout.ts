import { isGlobalIndex, isGlobalRecordIndex, type IndexName } from '../hudi/indexes';
import type { Meaning } from '../hudi/meanings';
import { mergeRuleOf } from './checks/merging';
import type { JobView } from './job-view';

/** Something that decides where a row is stored or which version is kept. Undefined: unknown, or of no account. */
export interface Aspect {
  name: string;
  meaning: Meaning;
  of: (view: JobView) => string | undefined;
}

const isPartitioned = (view: JobView): boolean => (view.names('partition')?.length ?? 0) > 0;
const inBuckets =
  (of: Aspect['of']): Aspect['of'] =>
  (view) =>
    view.index === 'BUCKET' && view.writes ? of(view) : undefined;

/** Flink names a date's folder as Spark does only through its timestamp generator, which is then no difference. */
const spellsDates = (view: JobView): boolean => view.isFlink && view.value('timeOutput') === 'yyyy-MM-dd';

/** The generator that Hudi picks when none is named. */
export function inferredGenerator(view: JobView): string | undefined {
  const [key, partition] = [view.names('key'), view.names('partition')];
  if (!key || !partition) return undefined;
  return partition.length === 0 ? 'Nonpartitioned' : key.length > 1 || partition.length > 1 ? 'Complex' : 'Simple';
}

export const generatorOf = (view: JobView): string | undefined =>
  spellsDates(view) || (view.lacks('keyGenerator') && !view.keyGenerator) ? inferredGenerator(view) : view.keyGenerator;

export const ASPECTS = {
  key: { name: 'record key', meaning: 'key', of: (view) => view.names('key')?.join(',') },
  partition: { name: 'partitioning', meaning: 'partition', of: (view) => view.names('partition')?.join(',') },
  ordering: { name: 'ordering field', meaning: 'ordering', of: (view) => view.ordering?.join(',') },
  tableType: { name: 'table type', meaning: 'tableType', of: (view) => view.tableType },
  mergeRule: { name: 'merge rule', meaning: 'payload', of: mergeRuleOf },
  keyGenerator: { name: 'key generator', meaning: 'keyGenerator', of: generatorOf },
  hiveStyle: {
    name: 'column=value naming of folders',
    meaning: 'hiveStyle',
    of: (view) =>
      isPartitioned(view)
        ? view
            .valueOr('hiveStyle', String(view.job.kind === 'spark-sql' || view.table?.job.kind === 'spark-sql'))
            ?.toLowerCase()
        : undefined,
  },
  urlEncode: {
    name: 'URL encoding of folders',
    meaning: 'urlEncode',
    of: (view) => (isPartitioned(view) ? view.valueOr('urlEncode', 'false')?.toLowerCase() : undefined),
  },
  timeOutput: {
    name: 'folder pattern',
    meaning: 'timeOutput',
    of: (view) => (spellsDates(view) ? undefined : view.value('timeOutput')),
  },
  buckets: { name: 'bucket count', meaning: 'buckets', of: inBuckets((view) => view.buckets) },
  bucketEngine: {
    name: 'bucket engine',
    meaning: 'bucketEngine',
    of: inBuckets((view) => view.valueOr('bucketEngine', 'SIMPLE')?.toUpperCase()),
  },
  bucketRules: {
    name: 'per-partition bucket counts',
    meaning: 'bucketRules',
    of: inBuckets((view) => view.valueOr('bucketRules', '')),
  },
  hashFields: {
    name: 'bucket hash fields',
    meaning: 'hashFields',
    // Hudi hashes in the key's order, whatever the order given.
    of: inBuckets((view) =>
      (view.lacks('hashFields') ? view.names('key') : view.names('hashFields'))?.toSorted().join(','),
    ),
  },
} satisfies Record<string, Aspect>;

export type AspectName = keyof typeof ASPECTS;

export const idOf = (aspect: AspectName): string => aspect.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** The aspects on which two jobs surely differ, without those that only follow from another. */
export function differences(one: JobView, other: JobView): { aspect: AspectName; values: [string, string] }[] {
  const found = (Object.keys(ASPECTS) as AspectName[]).flatMap((aspect) => {
    const [a, b] = [ASPECTS[aspect].of(one), ASPECTS[aspect].of(other)];
    return a !== undefined && b !== undefined && a !== b ? [{ aspect, values: [a, b] as [string, string] }] : [];
  });
  const has = (aspect: AspectName): boolean => found.some((difference) => difference.aspect === aspect);
  const follows: Partial<Record<AspectName, boolean>> = {
    keyGenerator: has('key') || has('partition'),
    hashFields: has('key'),
    mergeRule: has('ordering'),
  };
  return found.filter(({ aspect }) => !follows[aspect]);
}

/** Whether the index finds a key in any partition. */
export const searchesAllPartitions = (view: JobView): boolean =>
  view.index === 'FLINK_STATE' ? !view.isOff('stateIsGlobal') : isGlobalIndex((view.index ?? 'NONE') as IndexName);

export const sameIndex = (a: string, b: string): boolean =>
  a === b || (isGlobalRecordIndex(a as IndexName) && isGlobalRecordIndex(b as IndexName));
