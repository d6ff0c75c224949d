import type { ResolvedOrigin } from '../../design/origin-defaults';
import { COMMIT_METADATA_PREFIX } from '../../hudi/job-keys';
import type { Column } from '../../schema/types';
import { quoteName, quoteString } from '../../sql/quoting';
import type { Intake } from '../../advice/intake';

/** Inside the table's folder, so that a table which is dropped and made again starts afresh. */
export const CHECKPOINT_FOLDER = '/.checkpoint';
export const REJECTED_SUFFIX = '_rejected';

/** Spark's name for the id that it keeps in a checkpoint. */
export const QUERY_ID_PROPERTY = 'sql.streaming.queryId';

/** Environment variables with which an operator answers a job that has stopped. */
export const NEW_CHECKPOINT = 'NEW_CHECKPOINT';
export const START_AFTER = 'START_AFTER';

export const CHECKPOINT_ADVICE = [
  'The checkpoint was reset or replaced, so going on could skip or repeat rows.',
  `Restore it, or run once with ${NEW_CHECKPOINT}=yes.`,
];

export const noMarkMessage = ({ name }: Column): string =>
  `The table has commits, but none says how far this job has read. Run once with ${START_AFTER} set to the highest ${name} that is loaded.`;

export const nullCursorMessage = ({ name }: Column): string =>
  `Nothing was written: some rows have no ${name}, so no run can tell whether they are new.`;

function sourceName(origin: ResolvedOrigin | null): string {
  if (!origin) return 'source';
  if (origin.kind === 'kafka') return origin.topic;
  return origin.kind === 'files' ? origin.path : origin.kind === 'table' ? origin.name : origin.table;
}

/**
 * The key under which each commit says how far its source has been read. It names the source, so that jobs with other
 * sources can write the same table, and is in lower case, as Spark hands options on.
 */
export function markKey(intake: Intake): string {
  const words = `read ${sourceName(intake.origin)} by ${intake.by === 'cursor' ? intake.cursor.name : 'checkpoint'}`;
  return COMMIT_METADATA_PREFIX + words.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_');
}

/** The highest value as text that CAST reads back exactly. Without its offset, a time in a repeated hour would not be. */
export const highestValue = ({ name, type }: Column): string =>
  type.kind === 'timestamp'
    ? `date_format(max(${quoteName(name)}), ${quoteString('yyyy-MM-dd HH:mm:ss.SSSSSSXXX')})`
    : `CAST(max(${quoteName(name)}) AS STRING)`;

export const nullCount = ({ name }: Column): string => `count_if(${quoteName(name)} IS NULL)`;
