/** The options of CREATE INDEX that index a time column by its day, and the filter that then uses the index. */
export function dayIndex(isEpochSeconds: boolean): { options: string; filter: (column: string) => string } {
  const name = isEpochSeconds ? 'from_unixtime' : 'date_format';
  return { options: `expr = '${name}', format = 'yyyy-MM-dd'`, filter: (column) => `${name}(${column}, 'yyyy-MM-dd')` };
}

/** Options alone leave other writers and readers unaware of per-partition counts; this procedure stores them. */
export const BUCKET_RULES_PROCEDURE = 'partition_bucket_index_manager';

/** The `type` of the record index's rows in the metadata table. */
export const RECORD_INDEX_ENTRY_TYPE = 5;
