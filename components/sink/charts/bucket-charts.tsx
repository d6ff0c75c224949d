import type { ReactNode } from 'react';
import type { Plan } from '@/lib/advice/plan';
import { project } from '@/lib/advice/projection';
import { BUCKET_BYTES } from '@/lib/advice/thresholds';
import type { BucketRows } from '@/lib/dry-run/bucket-rows';
import { formatBytes, formatNumber, GIB, plural } from '@/lib/schema/quantities';
import { BarList } from '../../ui/bar-list';
import { Fold } from '../../ui/fold';
import { LineChart } from './line-chart';
import { linearScale } from './scales';

const POINTS = 10;
const BUCKETS_SHOWN = 16;

/** It runs on past the horizon, to show how soon after it the buckets are too large. */
export function BucketSizeChart({ plan }: { plan: Plan }): ReactNode {
  const { facts, buckets, partition } = plan;
  const horizon = facts.horizonYears.value;
  const last = Math.max(horizon * 2, 1);
  const years = Array.from({ length: POINTS + 1 }, (_, at) => last * (at / POINTS));
  const values = years.map(
    (year) => (project(plan, facts, year).peakPartitionRows * facts.recordBytes.value) / buckets!.count,
  );
  const most = Math.max(...values, BUCKET_BYTES * 1.25);
  return (
    <LineChart
      title={`The size of a bucket${partition.length > 0 ? ' in the busiest partition' : ''}, as text`}
      xName="Years from now"
      xs={years}
      lines={[{ name: plural(buckets!.count, 'bucket'), values, chosen: true }]}
      x={linearScale(last, 1, (year) => (year === 0 ? 'today' : `${formatNumber(year, 1)} y`))}
      y={linearScale(most, GIB, (bytes) => (bytes === 0 ? '0' : formatBytes(bytes)))}
      xMarks={[{ value: horizon, label: 'horizon' }]}
      limit={{ value: BUCKET_BYTES, label: `the ${formatBytes(BUCKET_BYTES)} limit` }}
    />
  );
}

export function BucketRowsChart({ buckets, count }: { buckets: BucketRows[]; count: number }): ReactNode {
  if (buckets.length === 0 || count === 1) return null;
  const mean = buckets.reduce((sum, { rows }) => sum + rows, 0) / count;
  const bars = buckets.slice(0, BUCKETS_SHOWN).map(({ bucket, rows }) => ({ name: `bucket ${bucket}`, count: rows }));
  return (
    <Fold
      nested
      title="Rows by bucket"
      note={`by Hudi's hash; the fullest is ${formatNumber(buckets[0]!.rows / mean, 1)}× the mean`}
    >
      <BarList
        label={bars.length < count ? `The ${bars.length} fullest of ${formatNumber(count)}` : 'The fullest first'}
        bars={bars}
      />
    </Fold>
  );
}
