/**
 * How Flink spells keys and folders. It has two ways: from the Avro record, as Spark does, and from its own row, where
 * a date is a count of days and a timestamp has another form. Appends and bulk loads always take the second,
 * and later releases take it for every write.
 */
import { isIntegral, isTimestamp, type Column } from '../schema/types';
import { hasUnstableKey } from './key-shape';
import { isAtLeast, type HudiVersion } from './releases';

export interface KeyedTable {
  hudi: HudiVersion;
  operation: 'upsert' | 'append' | 'overwrite';
  columns: Column[];
  key: string[];
  partition: string[];
}

const named = ({ columns }: KeyedTable, names: string[]): Column[] =>
  columns.filter(({ name }) => names.includes(name));

const isSpeltOneWay = ({ type }: Column): boolean =>
  isIntegral(type) || type.kind === 'string' || type.kind === 'boolean';

const spellsFromRow = ({ hudi, operation }: KeyedTable): boolean => operation === 'append' || isAtLeast(hudi, '1.0.2');

/** Hudi's timestamp key generator can name the folder of one date, but not on a table with generated keys. */
export const formatsDateFolder = (table: KeyedTable): boolean =>
  spellsFromRow(table) &&
  table.key.length > 0 &&
  table.partition.length === 1 &&
  named(table, table.partition)[0]?.type.kind === 'date';

/** The columns in a role that Flink would spell in another way than Spark. */
export function misspeltColumns(table: KeyedTable, role: 'key' | 'partition'): Column[] {
  if (role === 'partition' && formatsDateFolder(table)) return [];
  return named(table, table[role]).filter(({ type }) =>
    isTimestamp(type) ? role === 'partition' || spellsFromRow(table) : type.kind === 'date' && spellsFromRow(table),
  );
}

/** Whether a bulk load is sure to store the keys and folders that an upsert would look for. */
export const bulkLoadSpellsAlike = (table: KeyedTable): boolean =>
  !hasUnstableKey(table.key, table.partition) && named(table, [...table.key, ...table.partition]).every(isSpeltOneWay);

const KEY_GENERATORS = 'org.apache.hudi.keygen';

/** Left to itself, Flink names the folder of a date 20250211, where Spark names it 2025-02-11. */
export function dateFolderOptions(table: KeyedTable): { generator: string; format: Record<string, string> } | null {
  if (formatsDateFolder(table)) {
    return {
      generator: `${KEY_GENERATORS}.TimestampBasedAvroKeyGenerator`,
      format: {
        'hoodie.keygen.timebased.timestamp.type': 'SCALAR',
        'hoodie.keygen.timebased.timestamp.scalar.time.unit': 'DAYS',
        'hoodie.keygen.timebased.output.dateformat': 'yyyy-MM-dd',
        'hoodie.keygen.timebased.timezone': 'UTC',
      },
    };
  }
  const isDated = table.partition.length === 1 && named(table, table.partition)[0]?.type.kind === 'date';
  return isDated && table.key.length === 1
    ? { generator: `${KEY_GENERATORS}.SimpleAvroKeyGenerator`, format: {} }
    : null;
}
