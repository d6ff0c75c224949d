import type { ReactNode } from 'react';
import { commitCost } from '@/lib/advice/commit-cost';
import type { Plan } from '@/lib/advice/plan';
import { upsertWork } from '@/lib/advice/upsert-work';
import { formatBytes, plural } from '@/lib/schema/quantities';
import { BarList } from '../../ui/bar-list';

export function CommitChart({ plan }: { plan: Plan }): ReactNode {
  const layout = { index: plan.index, buckets: plan.buckets?.count };
  const cow = upsertWork(plan, { ...layout, tableType: 'cow' });
  const mor = upsertWork(plan, { ...layout, tableType: 'mor' });
  const recordBytes = plan.facts.recordBytes.value;
  const files = plural(Math.round(cow.filesTouched), 'file');
  return (
    <BarList
      label={`A commit at the horizon touches about ${files}, and rewrites`}
      text={formatBytes}
      bars={[
        {
          name: `copy-on-write${plan.index === 'BUCKET' ? ', with buckets' : ''}`,
          count: cow.rowsRewritten * recordBytes,
        },
        { name: 'merge-on-read, on average', count: mor.rowsRewritten * recordBytes },
        { name: 'the batch itself', count: commitCost(plan).bytesBrought },
      ]}
    />
  );
}
