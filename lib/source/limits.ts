import { GIB, MIB } from '../schema/quantities';

export const DEFAULT_MAX_ROWS = 100_000;
/** Unless the user asks for more rows, reading also stops at this much data, so that wide records fit in a page. */
export const DEFAULT_MAX_BYTES = 128 * MIB;
export const MAX_RECORD_BYTES = 32 * MIB;
/** Of one file, after decompression. */
export const MAX_BYTES = 2 * GIB;
/** Real data shrinks 3 to 50 times. Gzip's ceiling, which only a run of one byte nears, is 1,032. */
export const MAX_EXPANSION = 500;
/** A dump's rows are passed over, but any other schema is parsed whole. */
export const MAX_SCHEMA_BYTES = 32 * MIB;
/** An Avro block or a Parquet page, after decompression. Writers aim at 1 MiB or less. */
export const MAX_BLOCK_BYTES = 256 * MIB;
export const MAX_BROKEN_ROWS = 10_000;
