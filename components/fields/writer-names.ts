import type { Writer } from '@/lib/design/schema';

export const WRITER_NAMES: Record<Writer, string> = {
  'spark-sql': 'Spark SQL',
  'spark-dataframe': 'DataFrame',
  'spark-streaming': 'Spark streaming',
  'flink-sql': 'Flink SQL',
  streamer: 'Hudi Streamer',
};
