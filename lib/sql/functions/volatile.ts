import type { Family } from './definition';

/** Their values depend on when or where the job runs, so only their types are known. */
export const volatile: Family = {
  'current_timestamp, now': { takes: '', returns: 'timestamp' },
  'current_date, curdate': { takes: '', returns: 'date', shown: 'current_date' },
  localtimestamp: { takes: '', returns: 'timestamp_ntz' },
  uuid: { takes: '', returns: 'string' },
  'rand, random': { takes: 'seed?: int|bigint', returns: 'double', nullable: false },
  randn: { takes: 'seed?: int|bigint', returns: 'double', nullable: false },
  monotonically_increasing_id: { takes: '', returns: 'bigint' },
  spark_partition_id: { takes: '', returns: 'int', shown: 'SPARK_PARTITION_ID' },
  input_file_name: { takes: '', returns: 'string' },
  'current_user, user': { takes: '', returns: 'string' },
};
