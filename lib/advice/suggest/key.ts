import { sqlOf } from '../../design/query';
import type { Design } from '../../design/schema';
import { sqlContextOf } from '../../design/sql-context';
import { formatNumber, listed, plural } from '../../schema/quantities';
import { findColumn, isIntegral, isTimestamp, type Column } from '../../schema/types';
import { quoteName } from '../../sql/quoting';
import { addColumn } from '../../sql/recipes';
import { namesChangeTime, namesIdentifier, namesMeasure, namesVersion } from './names';
import type { RowGroups } from './row-groups';
import type { Suggestion } from './suggestion';

/** Bounds the search for composite keys on a wide table. */
const MAX_PARTS_TRIED = 8;
const MAX_SUGGESTIONS = 4;
/** Leaves room in the list for the column that looks like a key and is not one. */
const MAX_SETS = 2;
/** With no column named for changes, an id still counts as one thing in several versions down to this many ids a row. */
const VERSIONED_SHARE = 0.3;

const names = (columns: Column[]): string[] => columns.map(({ name }) => name);
const tracksChanges = ({ name }: Column): boolean => namesVersion(name) || namesChangeTime(name);

function combinations<T>(items: T[], size: number): T[][] {
  if (size === 0) return [[]];
  return items.flatMap((item, at) => combinations(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));
}

/** What the sample says of a key. A sample can disprove uniqueness, never prove it. */
export function keyEvidence(groups: RowGroups, key: string[]): string {
  const keys = groups.distinct(...key);
  const sampled = `${plural(groups.rowCount, 'row')} sampled`;
  if (keys === groups.rowCount) return `Unique in the ${sampled}.`;
  return `The ${sampled} hold ${plural(keys, 'key')}, so an upsert merges ${formatNumber(groups.rowCount - keys)} of them as versions of one row.`;
}

/** The smallest sets of these columns that no two sampled rows share. */
function uniqueSets(groups: RowGroups, columns: Column[], sizes: number[]): Column[][] {
  for (const size of sizes) {
    const found = combinations(columns.slice(0, size === 1 ? undefined : MAX_PARTS_TRIED), size).filter(
      (parts) => groups.distinct(...names(parts)) === groups.rowCount,
    );
    if (found.length > 0) return found.slice(0, MAX_SETS);
  }
  return [];
}

function candidates(groups: RowGroups): Column[][] {
  const usable = groups.scalars.filter(
    (column) =>
      (isIntegral(column.type) ||
        isTimestamp(column.type) ||
        ['string', 'date'].includes(column.type.kind) ||
        (column.type.kind === 'decimal' && column.type.scale === 0)) &&
      groups.isFilled(column.name),
  );
  const ids = usable
    .filter(({ name }) => namesIdentifier(name))
    .sort((a, b) => Number(/^id$/i.test(b.name)) - Number(/^id$/i.test(a.name)));
  if (groups.rowCount === 0) return ids.slice(0, MAX_SUGGESTIONS).map((id) => [id]);

  const [busiest] = ids.toSorted((a, b) => groups.distinct(b.name) - groups.distinct(a.name));
  const versioned =
    busiest && (usable.some(tracksChanges) || groups.distinct(busiest.name) >= groups.rowCount * VERSIONED_SHARE);
  const entity = versioned ? [[busiest]] : [];
  // A column that changes with each version is unique too, but as a key it would turn every update into a new row.
  const steady = usable.filter((column) => !tracksChanges(column) && !namesMeasure(column.name));
  const natural = [...ids, ...steady.filter((column) => !ids.includes(column))];
  const byIds = uniqueSets(groups, ids, [1, 2, 3]);
  const byOthers =
    byIds.length > 0
      ? []
      : uniqueSets(
          groups,
          natural.filter(({ type }) => !isTimestamp(type)),
          [1],
        );
  const composites = byIds.length + byOthers.length > 0 ? [] : uniqueSets(groups, natural, [2, 3]);
  return [...byIds, ...entity, ...byOthers, ...composites, ...(busiest ? [[busiest]] : [])];
}

/** Hudi spells a timestamp key in the time zone of each writer's JVM, so the key takes its microseconds. */
export function withoutTimestamps(design: Design, columns: Column[], key: Column[]): { key: string[]; sql?: string } {
  let sql: string | undefined;
  const parts = key.map(({ name, type }) => {
    if (!isTimestamp(type)) return name;
    const as = `${name}_micros`;
    if (findColumn(columns, as)) return findColumn(columns, as)!.name;
    const expression =
      type.kind === 'timestamp' ? `unix_micros(${quoteName(name)})` : `CAST(${quoteName(name)} AS STRING)`;
    sql = addColumn(sql ?? sqlOf(design), sqlContextOf(design), { expression, as });
    return as;
  });
  return { key: parts, sql };
}

export function suggestKeys(design: Design, groups: RowGroups): Suggestion[] {
  const { columns } = groups.table;
  const declared = (design.source.primaryKey ?? []).map((name) => findColumn(columns, name));
  const hasDeclared = declared.length > 0 && declared.every((column) => column !== undefined);
  const keys = [...(hasDeclared ? [declared] : []), ...candidates(groups)];
  const spelt = (parts: Column[]): string =>
    JSON.stringify(parts.map(({ name, type }) => (isTimestamp(type) ? `${name}_micros` : name)));
  const distinctKeys = [...new Map(keys.map((parts) => [spelt(parts), parts])).values()].slice(0, MAX_SUGGESTIONS);

  const suggestions = distinctKeys.map((parts, rank): Suggestion => {
    const { key, sql } = withoutTimestamps(design, columns, parts);
    const origin =
      hasDeclared && rank === 0
        ? "The source's primary key."
        : groups.rowCount === 0
          ? 'Named like an identifier; there are no rows to check it on.'
          : '';
    const derived = sql
      ? `${listed(names(parts.filter(({ type }) => isTimestamp(type))))} is copied into a column that every writer spells alike.`
      : '';
    const evidence = [origin, groups.rowCount > 0 && keyEvidence(groups, names(parts)), derived]
      .filter(Boolean)
      .join(' ');
    return { columns: key, evidence, patch: { sql, sink: { key } } };
  });
  const none =
    suggestions.length > 0
      ? 'Every row is kept as a new one, under a key that Hudi makes up.'
      : 'No column identifies a row, so every row is kept as a new one, under a key that Hudi makes up.';
  return [
    ...suggestions,
    { columns: [], evidence: none, patch: { sink: { key: [], ordering: [] }, workload: { operation: 'append' } } },
  ];
}
