import { planDesign } from '../../lib/advice';
import type { Design, TableType } from '../../lib/design/schema';
import type { IndexName } from '../../lib/hudi/indexes';

export interface Workload {
  name: string;
  rows: number;
  batchRows: number;
  updateFraction: number;
  /** Ordered keys fill one daily partition after another; random ones are spread over all. */
  keyOrder: 'random' | 'ordered';
  /** Updates land on this many of the newest rows; absent, on any. */
  recentRows?: number;
  /** 1 is a table with no partitions. */
  partitions: number;
  rowsMove?: boolean;
  /** Characters of text that each row carries beside its key and numbers. */
  noteLength: number;
  /** The smaller workload whose slow candidates this one leaves out. */
  narrowedBy?: string;
  /** Not looked at when the rules were set. */
  heldOut?: boolean;
}

export interface Candidate {
  tableType: TableType;
  index: IndexName;
}

const small = { batchRows: 10_000, partitions: 10, noteLength: 32 };
const scattered = { ...small, updateFraction: 0.5, keyOrder: 'random' } as const;
const recent = { ...small, updateFraction: 0.1, keyOrder: 'ordered', recentRows: 10_000 } as const;

export const WORKLOADS: Workload[] = [
  { name: 'scattered-200k', ...scattered, rows: 200_000 },
  { name: 'scattered-2m', ...scattered, rows: 2_000_000 },
  { name: 'scattered-20m', ...scattered, rows: 20_000_000, narrowedBy: 'scattered-2m' },
  { name: 'recent-200k', ...recent, rows: 200_000 },
  { name: 'recent-2m', ...recent, rows: 2_000_000 },
  { name: 'recent-20m', ...recent, rows: 20_000_000, narrowedBy: 'recent-2m' },
  { name: 'mostly-updated-2m', ...scattered, rows: 2_000_000, batchRows: 1_100_000, updateFraction: 1 },
  { name: 'moving-2m', ...scattered, rows: 2_000_000, rowsMove: true },
  { name: 'unpartitioned-2m', ...scattered, rows: 2_000_000, partitions: 1 },
  { name: 'wide-300k', ...scattered, rows: 300_000, noteLength: 1024, batchRows: 2_000, heldOut: true },
  { name: 'many-partitions-500k', ...scattered, rows: 500_000, partitions: 40, updateFraction: 0.9, heldOut: true },
  {
    name: 'busy-recent-1m',
    ...recent,
    rows: 1_000_000,
    batchRows: 50_000,
    updateFraction: 0.6,
    recentRows: 200_000,
    heldOut: true,
  },
];

/** What Hudi does with no setting. It does not move rows, so it is no candidate where they move. */
export const HUDI_DEFAULTS: Candidate = { tableType: 'cow', index: 'SIMPLE' };

export const nameOf = ({ tableType, index }: Candidate): string => `${tableType} ${index}`;

/** Every table type and index that keeps the workload's rows right. */
export function candidatesFor({ rowsMove, partitions }: Workload): Candidate[] {
  const indexes: IndexName[] = rowsMove
    ? ['GLOBAL_SIMPLE', 'GLOBAL_BLOOM', 'GLOBAL_RECORD_LEVEL_INDEX']
    : ['SIMPLE', 'BLOOM', 'BUCKET', partitions > 1 ? 'RECORD_LEVEL_INDEX' : 'GLOBAL_RECORD_LEVEL_INDEX'];
  return (['cow', 'mor'] as const).flatMap((tableType) => indexes.map((index) => ({ tableType, index })));
}

/** The key, two numbers, a date and their separators. */
const BYTES_BESIDE_NOTE = 58;

/** What a user with this workload would answer, for a table that does not grow. */
export function designOf(workload: Workload, overrides?: Candidate): Design {
  const { rows, batchRows, updateFraction, keyOrder, recentRows, partitions, rowsMove = false, noteLength } = workload;
  const partitionRows = rows / partitions;
  return {
    version: 1,
    target: { hudi: '1.2.0', spark: '3.5', writers: ['spark-dataframe'] },
    source: {
      columns: [
        { name: 'id', type: 'string', nullable: false },
        { name: 'seq', type: 'bigint', nullable: false },
        { name: 'serial', type: 'bigint' },
        { name: 'note', type: 'string' },
        { name: 'shard', type: 'string' },
        { name: 'day', type: 'date' },
      ],
    },
    sink: { key: ['id'], ordering: ['seq'], partition: partitions === 1 ? [] : [recentRows ? 'day' : 'shard'] },
    workload: {
      operation: 'upsert',
      cadence: 'batch',
      rows,
      ...(partitions > 1 && { partitions, peakPartitionRows: partitionRows }),
      yearlyGrowth: 0,
      recordBytes: BYTES_BESIDE_NOTE + noteLength,
      batchRows,
      updateFraction,
      keyOrder,
      ...(recentRows ? { updates: 'recent', updateDays: Math.ceil(recentRows / partitionRows) } : { updates: 'any' }),
      rowsChangePartition: rowsMove,
    },
    ...(overrides && { overrides }),
  };
}

export const recommendedFor = (workload: Workload): string => nameOf(planDesign(designOf(workload)));

/** The report compares these two, so neither is dropped for being slow. */
export const isAlwaysRun = (workload: Workload, name: string): boolean =>
  name === nameOf(HUDI_DEFAULTS) || name === recommendedFor(workload);
