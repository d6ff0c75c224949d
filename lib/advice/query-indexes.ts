import type { TableType } from '../design/schema';
import { takesSecondaryIndex } from '../hudi/columns';
import { FEATURE_SINCE, supports } from '../hudi/features';
import type { IndexName } from '../hudi/indexes';
import { printType } from '../schema/type-text';
import { findColumn, isNested, isTimestamp, type Column } from '../schema/types';
import { usesFlink } from './engines';
import type { QueryIndexes, Situation } from './plan';

const named = ({ columns }: Situation, names: string[] = []): Column[] => [
  ...new Set(names.flatMap((name) => findColumn(columns, name) ?? [])),
];

/** Why this table can have no secondary index, whatever its write index. */
function tableObstacle(situation: Situation): string | null {
  const { hudi, operation, facts } = situation;
  if (!supports(hudi, 'secondaryIndex'))
    return `secondary indexes need Hudi ${FEATURE_SINCE.secondaryIndexWithOrdering} or later`;
  if (!supports(hudi, 'secondaryIndexWithOrdering') && situation.ordering.length > 0) {
    return `on Hudi ${hudi} a secondary index would cost the protection against late rows; ${FEATURE_SINCE.secondaryIndexWithOrdering} and later allow both`;
  }
  if (usesFlink(situation)) return 'Flink does not maintain secondary indexes';
  if (operation === 'overwrite') return 'each overwrite would rebuild the record index that a secondary index needs';
  if (situation.partition.length > 0 && facts.keyScope.value === 'partition') {
    return 'a secondary index needs the global record index, which holds one place for each key, and keys here repeat across partitions';
  }
  if (operation === 'append' && situation.key.length > 0 && situation.repeats === 'keep') {
    return 'a secondary index needs the record index, which holds one place for each key, and an append keeps repeated keys';
  }
  return null;
}

function columnObstacle({ key, partition }: Situation, { name, type }: Column): string | null {
  if (partition.includes(name)) return 'it is a partition column, which queries already prune by';
  if (key.includes(name)) return 'Hudi builds none on a key column';
  return takesSecondaryIndex(type) ? null : `a secondary index does not take its type, ${printType(type)}`;
}

function layoutObstacle(tableType: TableType, index: IndexName): string | null {
  if (index === 'RECORD_LEVEL_INDEX')
    return 'a secondary index needs the global record index, and the two record indexes never mix';
  return index === 'BUCKET' && tableType === 'mor'
    ? 'a secondary index needs a record index, and beside BUCKET on merge-on-read that makes queries miss rows'
    : null;
}

export const wantsSecondaryIndex = (situation: Situation): boolean =>
  !tableObstacle(situation) &&
  named(situation, situation.design.sink?.lookupColumns).some((column) => !columnObstacle(situation, column));

function expressionObstacle(situation: Situation, { type }: Column): string | null {
  if (!supports(situation.hudi, 'expressionIndex'))
    return `expression indexes need Hudi ${FEATURE_SINCE.expressionIndex} or later`;
  if (usesFlink(situation)) return 'Flink does not maintain expression indexes';
  return isTimestamp(type) || type.kind === 'bigint'
    ? null
    : `an index by day takes a timestamp or epoch seconds, not ${printType(type)}`;
}

/** Gives each filtered column the best index that it can have, and column statistics where it can have none. */
export function planQueryIndexes(situation: Situation, tableType: TableType, index: IndexName): QueryIndexes {
  const { lookupColumns, rangeColumns, dayLookupColumns, indexBuild = 'inline' } = situation.design.sink ?? {};
  const refused: QueryIndexes['refused'] = [];
  const admit = (columns: Column[], obstacle: (column: Column) => string | null): string[] =>
    columns.flatMap((column) => {
      const why = obstacle(column);
      if (why) refused.push({ column: column.name, why });
      return why ? [] : column.name;
    });

  const secondary = admit(
    named(situation, lookupColumns),
    (column) => columnObstacle(situation, column) ?? tableObstacle(situation) ?? layoutObstacle(tableType, index),
  );
  const byDay = admit(named(situation, dayLookupColumns), (column) => expressionObstacle(situation, column));
  const columnStats = named(situation, [...(rangeColumns ?? []), ...refused.map(({ column }) => column)])
    .filter(({ name, type }) => !isNested(type) && type.kind !== 'binary' && !situation.partition.includes(name))
    .map(({ name }) => name);
  return { secondary, byDay, columnStats, refused, build: indexBuild };
}
