import { toTextRows } from '../schema/value-text';
import type { TextRow, TextValue } from '../schema/values';
import { groupBy } from './change';
import { mergesRows } from './model';
import { outcomesOf } from './outcomes';
import type { Replay } from './replay';
import type { StoredRow } from './storage';

export interface Difference {
  /** Rows that only the dry run has, and rows that only Hudi has. */
  missing: TextRow[];
  unexpected: TextRow[];
  /** Keys for which Hudi took another of the ways that are open to it. */
  otherOutcomes: TextRow[];
}

/** A map's entries come back in any order. */
function sorted(value: TextValue): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(sorted);
  return Object.keys(value)
    .sort()
    .map((name) => [name, sorted(value[name]!)]);
}

const signature = (row: TextRow): string => JSON.stringify(sorted(row));

/** The rows that are left when each of `others` cancels one that equals it. */
function without(rows: TextRow[], others: TextRow[]): TextRow[] {
  const left = groupBy(others, signature);
  return rows.filter((row) => !left.get(signature(row))?.pop());
}

/** Compares a real table with the replay, key by key, and accepts any outcome that Hudi is free to choose. */
export function differenceFrom(replay: Replay, actual: TextRow[]): Difference {
  const { plan } = replay;
  const asText = (stored: Pick<StoredRow, 'row'>[]): TextRow[] =>
    toTextRows({ columns: plan.columns, rows: stored.map(({ row }) => row) }, plan.timeZone, Infinity, plan.ansi);
  const expected = asText(replay.rows);
  const [missing, unexpected] = [without(expected, actual), without(actual, expected)];
  if (!mergesRows(replay.model) || missing.length + unexpected.length === 0)
    return { missing, unexpected, otherOutcomes: [] };

  const keyOf = (row: TextRow): string => JSON.stringify(plan.key.map((name) => row[name]));
  const incoming = asText(replay.changes);
  const positions = groupBy(replay.changes.keys(), (at) => keyOf(incoming[at]!));
  const actualByKey = groupBy(actual, keyOf);
  function isPossible(key: string): boolean {
    const rows = actualByKey.get(key) ?? [];
    for (const outcome of outcomesOf(replay, positions.get(key)?.map((at) => replay.changes[at]!) ?? [])) {
      if (outcome.length === rows.length && without(asText(outcome), rows).length === 0) return true;
    }
    return false;
  }

  const differing = groupBy([...unexpected, ...missing], keyOf);
  const possible = new Set([...differing.keys()].filter(isPossible));
  const isWrong = (row: TextRow): boolean => !possible.has(keyOf(row));
  return {
    missing: missing.filter(isWrong),
    unexpected: unexpected.filter(isWrong),
    otherOutcomes: [...possible].map((key) => differing.get(key)![0]!),
  };
}
