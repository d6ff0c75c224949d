import type { Family } from './definition';

/**
 * Only their types are known: the value depends on when or where the job runs, or on code of Java's that a browser
 * does not match to the last digit.
 */
export const typeOnly: Family = {
  'current_timestamp, now': { takes: '', returns: 'timestamp' },
  'current_date, curdate': { takes: '', returns: 'date', shown: 'current_date' },
  localtimestamp: { takes: '', returns: 'timestamp_ntz' },
  exp: { takes: 'value: double', returns: 'double', nullable: true, shown: 'EXP' },
  ln: { takes: 'value: double', returns: 'double', nullable: true },
  log10: { takes: 'value: double', returns: 'double', nullable: true, shown: 'LOG10' },
  parse_url: { takes: 'url: string, part: string, key?: string', returns: 'string', nullable: true },
  uuid: { takes: '', returns: 'string' },
  'rand, random': { takes: 'seed?: int|bigint', returns: 'double', nullable: false },
  randn: { takes: 'seed?: int|bigint', returns: 'double', nullable: false },
  monotonically_increasing_id: { takes: '', returns: 'bigint' },
  spark_partition_id: { takes: '', returns: 'int', shown: 'SPARK_PARTITION_ID' },
  input_file_name: { takes: '', returns: 'string' },
  'current_user, user': { takes: '', returns: 'string' },
};
