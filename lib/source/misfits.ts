import type { Finding } from '../schema/findings';
import { plural } from '../schema/quantities';
import { printType } from '../schema/type-text';
import { findColumn, type Column, type DataType } from '../schema/types';
import { excerpt, someOf } from './wording';

type Loss = 'null' | 'rounded';

/** Counts the values that a chosen type cannot hold, column by column. */
export class Misfits {
  private readonly seen = new Map<
    string,
    { column: string; type: DataType; loss: Loss; text: string; count: number }
  >();

  add(column: string, type: DataType, loss: Loss, text: string, count = 1): void {
    const key = `${loss} ${column}`;
    const earlier = this.seen.get(key);
    if (earlier) earlier.count += count;
    else this.seen.set(key, { column, type, loss, text, count });
  }

  findings(): Finding[] {
    return [...this.seen.values()].map(({ column, type, loss, text, count }) => ({
      id: loss === 'null' ? 'value-does-not-fit' : 'value-rounded',
      severity: 'warning',
      message:
        `${column} has ${plural(count, 'value')} that ${printType(type)} cannot hold, such as ${excerpt(text)}. ` +
        `${count === 1 ? 'It is' : 'They are'} ${loss === 'null' ? 'read as null' : 'rounded'}. Choose a wider type, or string.`,
      place: { field: 'source.columns', column },
    }));
  }
}

/** Kafka adds these to a message, so no sample holds them. */
export const isKafkaColumn = (name: string): boolean => name.startsWith('_kafka_');

/** Reports the columns that only the design has, or only the sample. */
export function unmatchedColumns(wanted: readonly Column[], found: readonly { name: string }[]): Finding[] {
  const absentFrom = (others: readonly { name: string }[], columns: readonly { name: string }[]) => {
    const names = new Set(others.map(({ name }) => name.toLowerCase()));
    return columns.map(({ name }) => name).filter((name) => !names.has(name.toLowerCase()));
  };
  const missing = absentFrom(found, wanted).filter((name) => !isKafkaColumn(name));
  const extra = absentFrom(wanted, found);
  const place = { field: 'source.columns' };
  const findings: Finding[] = [];
  if (missing.length > 0) {
    const message = `The sample has no ${someOf(missing)}, so every row holds null there.`;
    findings.push({ id: 'column-not-in-sample', severity: 'warning', message, place });
  }
  if (extra.length > 0) {
    const message = `The sample also has ${someOf(extra)}, which the design leaves out.`;
    findings.push({ id: 'column-not-in-design', severity: 'info', message, place });
  }
  return findings;
}

/** The position of each wanted column among those found, or -1. */
export function positionsIn(found: readonly { name: string }[], wanted: readonly { name: string }[]): number[] {
  const exact = new Map(found.map(({ name }, index) => [name, index]));
  return wanted.map(({ name }) => exact.get(name) ?? exact.get(findColumn(found, name)?.name ?? name) ?? -1);
}
