import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/schema/quantities';
import { BarList } from '../ui/bar-list';
import { Fold } from '../ui/fold';
import type { TaskResult } from '../wizard/sample/tasks';

export function PartitionChart({ partitions }: Pick<TaskResult<'study'>, 'partitions'>): ReactNode {
  const { count, rows, busiest } = partitions;
  if (count === 0) return null;
  const skew = busiest[0]!.rows / (rows / count);
  const bars = busiest.map(({ values, rows }) => ({
    name: values.map((value) => value ?? 'NULL').join('/'),
    count: rows,
  }));
  return (
    <Fold
      nested
      title="Rows by partition"
      note={`${formatNumber(count)} sampled${count > 1 ? `; the busiest is ${formatNumber(skew, 1)}× the mean` : ''}`}
    >
      <BarList label={bars.length < count ? `The ${bars.length} busiest` : 'The busiest first'} bars={bars} />
    </Fold>
  );
}
