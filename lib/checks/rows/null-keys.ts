import type { Plan } from '../../advice/plan';
import { positionOf } from '../../dry-run/wording';
import { offering, type Finding } from '../../schema/findings';
import { listed, plural } from '../../schema/quantities';
import { findColumn } from '../../schema/types';
import { quoteName } from '../../sql/quoting';
import { keepOnly, someRows, type RowCheck } from './evidence';

export function isFilled({ columns }: Plan, name: string): string {
  const column = quoteName(name);
  return `${column} IS NOT NULL${findColumn(columns, name)!.type.kind === 'string' ? ` AND ${column} <> ''` : ''}`;
}

export const nullKeys: RowCheck = (evidence) => {
  const { plan, changes } = evidence;
  const refused = plan.key.length > 0 ? changes.filter(({ key }) => key === null) : [];
  if (refused.length === 0) return [];
  return [
    {
      id: 'null-key',
      severity: 'error',
      message: `${listed(plan.key)} ${plan.key.length > 1 ? 'are all' : 'is'} null or empty in ${plural(refused.length, 'row')}: ${someRows(evidence, refused)}. Hudi fails the whole commit, so its other rows are not written either.`,
      place: { field: 'sink.key', column: plan.key[0] },
      fix: keepOnly(plan, plan.key.map((name) => isFilled(plan, name)).join(' OR ')),
    },
  ];
};

export const nullKeyParts: RowCheck = (evidence) => {
  const { plan, changes, groups } = evidence;
  return plan.key.flatMap((name): Finding[] => {
    const at = positionOf(plan, name);
    const rows = changes.filter(({ key, row }) => key !== null && (row[at] === null || row[at] === ''));
    if (rows.length === 0) return [];
    const nulls = rows.filter(({ row }) => row[at] === null).length;
    const empties = rows.length - nulls;
    const counts = [nulls > 0 && plural(nulls, 'null'), empties > 0 && plural(empties, 'empty string')];
    const rest = plan.key.filter((other) => other !== name);
    const isNeedless = groups.distinct(...rest) === groups.distinct(...plan.key);
    return [
      {
        id: 'null-key-part',
        severity: 'warning',
        message: `${name} is part of the key and holds ${listed(counts.filter((count) => count !== false))}: ${someRows(evidence, rows)}. An upsert stores a placeholder, so such a row becomes a second one when its value arrives, and a first load by bulk insert can fail on them.`,
        place: { field: 'sink.key', column: name },
        ...offering(
          keepOnly(plan, isFilled(plan, name)),
          isNeedless && { label: `Drop ${name} from the key`, patch: { sink: { key: rest } } },
        ),
      },
    ];
  });
};
