import { KAFKA_COLUMNS, kafkaFieldOf, type KafkaField } from '../design/origin';
import { printType } from '../schema/type-text';
import type { Column } from '../schema/types';
import type { Value } from '../schema/values';
import type { Content } from './reader';

const FIRST_MESSAGE_MICROS = BigInt(Date.UTC(2024, 0, 1)) * 1000n;

/** As if the sample's rows had been sent to one partition, a second apart. */
const STAND_INS: Record<KafkaField, (row: number) => Value> = {
  offset: (row) => BigInt(row),
  partition: () => 0,
  timestamp: (row) => FIRST_MESSAGE_MICROS + BigInt(row) * 1_000_000n,
  key: () => null,
  tombstone: () => false,
};

function standInFor({ name, type }: Column): ((row: number) => Value) | undefined {
  const field = kafkaFieldOf(name);
  return field && KAFKA_COLUMNS[field].type === printType(type) ? STAND_INS[field] : undefined;
}

/** A design may use columns that Kafka adds to each message. Where the sample lacks them, they get stand-ins. */
export function withKafkaStandIns(content: Content): Content {
  const { columns, data } = content;
  const standIns = columns.map(standInFor);
  if (!data || !standIns.some(Boolean)) return content;
  const rows = (limit: number) =>
    data.rows(limit).map((row, at) => row.map((value, index) => value ?? standIns[index]?.(at) ?? null));
  return { ...content, data: { count: data.count, rows } };
}
