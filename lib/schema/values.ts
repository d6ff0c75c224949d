import type { Column } from './types';

/**
 * A value means nothing without its type:
 *
 * | Type                                   | Held as                                     |
 * |----------------------------------------|---------------------------------------------|
 * | tinyint, smallint, int, float, double  | number                                      |
 * | bigint                                 | bigint                                      |
 * | decimal                                | bigint, unscaled                            |
 * | date                                   | number, days since 1970                     |
 * | timestamp, timestamp_ntz               | bigint, microseconds since 1970             |
 * | binary                                 | Uint8Array                                  |
 * | array, struct                          | a list; a struct's fields stand by position |
 * | map                                    | a list of [key, value] lists                |
 */
export type Value = null | boolean | number | bigint | string | Uint8Array | Value[];

export type Row = Value[];

export interface Table {
  columns: Column[];
  rows: Row[];
}

/** A value for JSON and for people: every scalar is the string that Spark would cast it to, so no digit is lost. */
export type TextValue = null | string | TextValue[] | { [name: string]: TextValue };

export type TextRow = Record<string, TextValue>;
