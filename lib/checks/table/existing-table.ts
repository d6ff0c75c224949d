import { planDesign } from '../../advice';
import type { Plan } from '../../advice/plan';
import { TABLE_TYPE_NAMES } from '../../advice/table-type';
import { indexNameOn } from '../../hudi/indexes';
import { isAtLeast } from '../../hudi/releases';
import type { Finding } from '../../schema/findings';
import type { Check } from '../check';

const DECISIONS = {
  tableType: 'table type',
  index: 'index',
  buckets: 'bucket count',
  recordIndexFileGroups: "record index's size",
} as const;
const FIELDS = { key: 'key', ordering: 'ordering field', partition: 'partitioning' } as const;

function ignoredEdits(plan: Plan): Finding[] {
  const { sink = {}, overrides = {} } = plan.design;
  const ignored = (group: string, field: string, what: string, kept: unknown, patched: unknown): Finding => ({
    id: 'locked-choice-edited',
    severity: 'warning',
    message: `This table exists, so its ${what} stays ${String(kept) || 'none'}. Changing it means a new table, or a rewrite.`,
    place: { field: `${group}.${field}` },
    fix: { label: "Go back to the table's", patch: { [group]: { [field]: patched } } },
  });
  return [
    ...(Object.keys(FIELDS) as (keyof typeof FIELDS)[])
      .filter((field) => sink[field] && sink[field].join().toLowerCase() !== plan[field].join().toLowerCase())
      .map((field) => ignored('sink', field, FIELDS[field], plan[field].join(', '), plan[field])),
    ...(Object.keys(DECISIONS) as (keyof typeof DECISIONS)[]).flatMap((field) => {
      const wanted = field === 'index' && overrides.index ? indexNameOn(plan.hudi, overrides.index) : overrides[field];
      const decision = plan.decisions[field];
      return decision && wanted !== undefined && wanted !== decision.value
        ? ignored('overrides', field, DECISIONS[field], decision.value, null)
        : [];
    }),
  ];
}

/** The index's advice takes the table's type as given, which a new table need not. */
function otherLayout(plan: Plan): string {
  const { tableType, index } = planDesign({ ...plan.design, existing: undefined });
  return index === plan.decisions.index.advice.value
    ? ''
    : ` A new table would get ${TABLE_TYPE_NAMES[tableType]} with ${index}.`;
}

/** Newer numbers or advice never change a table that exists; they are reported. */
export const existingTable: Check = (plan) => {
  const { existing, overrides = {} } = plan.design;
  if (!existing) return [];
  const drifted = (Object.keys(DECISIONS) as (keyof typeof DECISIONS)[]).flatMap((field): Finding[] => {
    const decision = plan.decisions[field];
    if (
      decision?.chosenBy !== 'existing-table' ||
      decision.value === decision.advice.value ||
      overrides[field] !== undefined
    )
      return [];
    const message = `This table exists, so its ${DECISIONS[field]} stays ${decision.value}. With its other choices kept, today's answers would give ${decision.advice.value}. ${decision.advice.undo.how}${field === 'index' ? otherLayout(plan) : ''}`;
    return [{ id: 'advice-has-moved', severity: 'warning', message, place: { field: `overrides.${field}` } }];
  });
  const downgrade: Finding[] = isAtLeast(plan.hudi, existing.hudi)
    ? []
    : [
        {
          id: 'older-than-table',
          severity: 'warning',
          message: `Hudi ${existing.hudi} created this table, and ${plan.hudi} is older: it may not be able to read or write it.`,
          place: { field: 'target.hudi' },
          fix: { label: `Target Hudi ${existing.hudi}`, patch: { target: { hudi: existing.hudi } } },
        },
      ];
  return [...ignoredEdits(plan), ...drifted, ...downgrade];
};
