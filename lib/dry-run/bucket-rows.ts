import type { Plan } from '../advice/plan';
import { bucketHash } from '../hudi/bucket-hash';
import { keyPartsReader, recordKey } from '../hudi/record-key';
import type { Table } from '../schema/values';

export interface BucketRows {
  bucket: number;
  rows: number;
}

/** By Hudi's own hash, over all partitions, the fullest first. Empty buckets are left out. */
export function rowsByBucket(plan: Plan, { columns, rows }: Table): BucketRows[] {
  const { buckets, key, hudi } = plan;
  if (buckets?.engine !== 'simple' || !key.every((name) => columns.some((column) => column.name === name))) return [];
  const partsOf = keyPartsReader(columns, key);
  const loads = new Map<number, number>();
  for (const row of rows) {
    const stored = recordKey(plan, partsOf(row));
    if (stored === null) continue;
    const bucket = bucketHash(hudi, stored, key) % buckets.count;
    loads.set(bucket, (loads.get(bucket) ?? 0) + 1);
  }
  return [...loads].map(([bucket, count]) => ({ bucket, rows: count })).sort((one, other) => other.rows - one.rows);
}
