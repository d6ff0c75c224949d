import { formatNumber, plural } from '../../schema/quantities';
import { isIntegral, isTimestamp, type Column } from '../../schema/types';
import { namesChangeTime, namesCreationTime, namesTime, namesVersion } from './names';
import type { RowGroups } from './row-groups';
import type { Suggestion } from './suggestion';

const MAX_SUGGESTIONS = 3;

/** Higher is better; 0 is no ordering field at all. */
function promise({ name, type }: Column): number {
  const counts = isIntegral(type) || type.kind === 'decimal';
  if (namesVersion(name) && counts) return 5;
  if (namesChangeTime(name) && (counts || isTimestamp(type))) return 4;
  if (isTimestamp(type) || (type.kind === 'bigint' && namesTime(name))) return namesCreationTime(name) ? 1 : 3;
  return namesChangeTime(name) && (type.kind === 'date' || (type.kind === 'string' && namesTime(name))) ? 2 : 0;
}

function evidence(groups: RowGroups, key: string[], { name }: Column): string {
  const kind = namesVersion(name)
    ? 'Named like a version or log position'
    : namesChangeTime(name)
      ? 'Named like the time of a change'
      : 'A time, though nothing shows that it moves with each change';
  if (groups.rowCount === 0) return `${kind}; there are no rows to check it on.`;
  const filled = `${kind}, and never null in the ${plural(groups.rowCount, 'row')} sampled.`;
  const repeats = groups.rowCount - groups.distinct(...key);
  if (key.length === 0 || repeats === 0) return filled;
  const separated = groups.distinct(...key, name) - groups.distinct(...key);
  return `${filled} It tells apart ${separated === repeats ? 'all' : `${formatNumber(separated)} of the`} ${plural(repeats, 'repeat')} of a key.`;
}

export function suggestOrderings(groups: RowGroups, key: string[]): Suggestion[] {
  const versions = (column: Column): number => groups.distinct(...key, column.name);
  const suggestions = groups.scalars
    .filter(
      (column) => key.length > 0 && promise(column) > 0 && !key.includes(column.name) && groups.isFilled(column.name),
    )
    .sort((a, b) => versions(b) - versions(a) || promise(b) - promise(a))
    .slice(0, MAX_SUGGESTIONS)
    .map((column) => ({
      columns: [column.name],
      evidence: evidence(groups, key, column),
      patch: { sink: { ordering: [column.name] } },
    }));
  const none =
    key.length > 0
      ? 'The row written last wins, even when it is late or replayed.'
      : 'With no key, no two rows are ever compared.';
  return [...suggestions, { columns: [], evidence: none, patch: { sink: { ordering: [] } } }];
}
