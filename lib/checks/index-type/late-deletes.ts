import { lateDeleteDuplicates } from '../../advice/index-needs';
import { DEFAULT_HUDI } from '../../hudi/releases';
import { offering } from '../../schema/findings';
import type { Check } from '../check';
import { useRelease, useTableType } from '../fixes';

export const lateDeletes: Check = (plan) =>
  lateDeleteDuplicates(plan, plan.tableType, plan.index)
    ? [
        {
          id: 'late-delete-duplicates',
          severity: 'warning',
          message: `On merge-on-read, Hudi ${plan.hudi}'s ${plan.index} forgets a key at a delete that arrives late and removes nothing. The next update then duplicates the row.`,
          place: { field: 'overrides.index' },
          ...offering(useTableType(plan, 'cow'), useRelease(DEFAULT_HUDI)),
        },
      ]
    : [];
