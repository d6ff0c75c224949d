import { GIB } from '../schema/quantities';

// "The sizing guide" is Huawei MRS's "Determining the Table Index"; the others are named in docs/decisions.md.

/** Copy-on-write gives way when a commit rewrites more than this, and more than so many times what it brings. Ours. */
export const REWRITE_BYTES = GIB;
export const REWRITE_RATIO = 20;

/**
 * Merge-on-read with buckets is advised once it saves a commit the copying of this many stored rows, and of so many
 * batches. Measured: docs/benchmarks.md has a workload on each side of both.
 */
export const SAVED_ROWS = 100_000;
export const SAVED_BATCHES = 5;

/** Designs whose estimated costs differ by less than this factor count as equal. Measured: the spread of commits. */
export const NOISE_RATIO = 1.15;

/** Each commit adds a log file that every read must merge, so compaction waits no longer than this. Ours. */
export const MOST_COMMITS_BETWEEN_COMPACTIONS = 40;

/** Text bytes for each Parquet byte. Assumed; it only sets how many rows share a file. */
export const PARQUET_COMPRESSION = 4;

/** The largest table on which indexes were timed; past it, costs are extrapolated. */
export const MEASURED_ROWS = 20_000_000;

/** Measured: at this size SIMPLE cost 0.7 to 1.3 times a record index, which also doubles the first load. */
export const SIMPLE_ROWS = 2_000_000;
/** A batch that updates more than this share of the table reads most keys whatever the index. Ours. */
export const SIMPLE_UPDATED_SHARE = 0.5;
/** From here GLOBAL_SIMPLE gives way. The sizing guide; at 2 million rows it cost 1.3 times GLOBAL_BLOOM. */
export const GLOBAL_JOIN_ROWS = 1_000_000;
/** The sizing guide. */
export const BLOOM_UPDATE_FRACTION = 0.2;
/** The sizing guide: upserts into copy-on-write buckets above this rewrite too much. */
export const COW_BUCKET_ROWS = 10_000_000;
/** The same vendor's ceiling for Flink's state index. */
export const FLINK_STATE_ROWS = 200_000_000;
/** Measured: by the weights in upsert-cost.ts, joining this many keys takes 30 times a commit's fixed cost. */
export const SLOW_SCAN_ROWS = 20_000_000;

/** The sizing guide: uncompressed bytes a bucket, the reserve of an unpartitioned table, and its fewest buckets. */
export const BUCKET_BYTES = 2 * GIB;
export const UNPARTITIONED_RESERVE = 1.5;
export const UNPARTITIONED_MIN_BUCKETS = 4;
/** Hudi hashes keys with Java's multiplier, 31, so a count that is a multiple of it fills a third of the buckets. */
export const HASH_MULTIPLIER = 31;

/** The same vendor leaves a table of under 10 GB unpartitioned, and splits one of over 200 GB. */
export const PARTITION_FROM_BYTES = 10 * GIB;
export const UNPARTITIONED_MAX_BYTES = 200 * GIB;
/** A day gets a partition of its own once it fills about two files. Ours. */
export const DAILY_PARTITION_BYTES = GIB;
/** Skew is worth a word from twice the mean. Ours. */
export const SKEW_RATIO = 2;
