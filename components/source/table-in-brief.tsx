import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Plan } from '@/lib/advice/plan';
import { Button } from '../ui/button';
import { goTo } from '../wizard/use-view';

/** The choices that decide whether rows are kept, for someone who is about to copy the DDL. */
export function TableInBrief({ plan: { key, ordering, partition } }: { plan: Plan }): ReactNode {
  const roles = { Key: key, Ordering: ordering, Partitions: partition };
  return (
    <div className="flex items-center gap-3 border-b px-5 py-2 text-xs">
      <dl className="flex min-w-0 flex-1 flex-wrap gap-x-5">
        {Object.entries(roles).map(([role, columns]) => (
          <div key={role} className="flex max-w-full items-baseline gap-1.5">
            <dt className="text-soft">{role}</dt>
            <dd className="truncate font-mono font-medium">{columns.join(', ') || 'none'}</dd>
          </div>
        ))}
      </dl>
      <Button look="small" onClick={() => goTo('sink')}>
        Check the choices <ArrowRight aria-hidden size={12} />
      </Button>
    </div>
  );
}
