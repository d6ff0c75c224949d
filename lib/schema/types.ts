export const SCALAR_KINDS = [
  'boolean',
  'tinyint',
  'smallint',
  'int',
  'bigint',
  'float',
  'double',
  'string',
  'binary',
  'date',
  'timestamp',
  'timestamp_ntz',
  'void',
] as const;
export type ScalarKind = (typeof SCALAR_KINDS)[number];

export interface DecimalType {
  kind: 'decimal';
  precision: number;
  scale: number;
}
export interface ArrayType {
  kind: 'array';
  element: DataType;
}
export interface MapType {
  kind: 'map';
  key: DataType;
  value: DataType;
}
export interface StructType {
  kind: 'struct';
  fields: Column[];
}
/** `units` is what Spark prints after the word, such as "day to second"; empty for a calendar interval. */
export interface IntervalType {
  kind: 'interval';
  units: string;
}

/** Spark's data types. CHAR and VARCHAR are read as `string`. */
export type DataType = { kind: ScalarKind } | DecimalType | ArrayType | MapType | StructType | IntervalType;

/** A column of a table, or a field of a struct. */
export interface Column {
  name: string;
  type: DataType;
  nullable: boolean;
  comment?: string;
}

export const MAX_DECIMAL_PRECISION = 38;

export const isIntegral = ({ kind }: DataType): boolean =>
  kind === 'tinyint' || kind === 'smallint' || kind === 'int' || kind === 'bigint';
export const isFloating = ({ kind }: DataType): boolean => kind === 'float' || kind === 'double';
export const isNumeric = (type: DataType): boolean => isIntegral(type) || isFloating(type) || type.kind === 'decimal';
export const isTimestamp = ({ kind }: DataType): boolean => kind === 'timestamp' || kind === 'timestamp_ntz';
export const isNested = ({ kind }: DataType): boolean => kind === 'array' || kind === 'map' || kind === 'struct';

/** Spark resolves names without regard to case; an exact match wins. */
export function findColumn<T extends { name: string }>(columns: readonly T[], name: string): T | undefined {
  const lower = name.toLowerCase();
  return (
    columns.find((column) => column.name === name) ?? columns.find((column) => column.name.toLowerCase() === lower)
  );
}
