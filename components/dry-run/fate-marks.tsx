import type { ReactNode } from 'react';
import { FATES, type Fate } from '@/lib/dry-run/change';
import type { FateCounts } from '@/lib/dry-run/counts';
import { FATE_NAMES } from '@/lib/dry-run/explain';
import { formatNumber } from '@/lib/schema/quantities';
import { Badge } from '../ui/badge';
import { classNames } from '../ui/class-names';

const LOOKS: Record<Fate, { fill: string; tone: 'plain' | 'accent' | 'warning' | 'error' }> = {
  inserted: { fill: 'bg-accent', tone: 'accent' },
  updated: { fill: 'bg-accent/60', tone: 'accent' },
  moved: { fill: 'bg-accent/30', tone: 'accent' },
  deleted: { fill: 'bg-ink/70', tone: 'plain' },
  merged: { fill: 'bg-soft/30', tone: 'plain' },
  late: { fill: 'bg-soft/60', tone: 'plain' },
  dropped: { fill: 'bg-soft/60', tone: 'plain' },
  missed: { fill: 'bg-warning/35', tone: 'warning' },
  repeated: { fill: 'bg-warning/65', tone: 'warning' },
  tied: { fill: 'bg-warning', tone: 'warning' },
  duplicated: { fill: 'bg-error', tone: 'error' },
  revived: { fill: 'bg-error/60', tone: 'error' },
  'rolled-back': { fill: 'bg-error/30', tone: 'error' },
  failed: { fill: 'bg-error', tone: 'error' },
};

export const fatesIn = (counts: FateCounts): Fate[] => FATES.filter((fate) => counts[fate] > 0);

export const FateBadge = ({ fate }: { fate: Fate }): ReactNode => (
  <Badge tone={LOOKS[fate].tone}>{FATE_NAMES[fate]}</Badge>
);

/** Rows by fate. One harmful row among thousands still gets a visible sliver. */
export function FateBar({ counts, className }: { counts: FateCounts; className: string }): ReactNode {
  const text = (fate: Fate): string => `${formatNumber(counts[fate])} ${FATE_NAMES[fate]}`;
  const fates = fatesIn(counts);
  return (
    <div
      role="img"
      aria-label={fates.map(text).join(', ') || 'No rows'}
      className={classNames('flex gap-px overflow-hidden rounded-xs', className)}
    >
      {fates.map((fate) => (
        <div
          key={fate}
          title={text(fate)}
          className={classNames('min-w-1 basis-0', LOOKS[fate].fill)}
          style={{ flexGrow: counts[fate] }}
        />
      ))}
    </div>
  );
}

interface FatePickerProps {
  counts: FateCounts;
  value: Fate | undefined;
  onChange: (fate: Fate) => void;
}

/** The bar's legend, which also picks the rows to list. */
export function FatePicker({ counts, value, onChange }: FatePickerProps): ReactNode {
  return (
    <div role="group" aria-label="What became of the rows" className="flex flex-wrap gap-1">
      {fatesIn(counts).map((fate) => (
        <button
          key={fate}
          type="button"
          aria-pressed={fate === value}
          className="flex h-7 items-center gap-1.5 rounded border px-2 text-xs text-soft hover:text-ink aria-pressed:border-accent aria-pressed:bg-accent-wash aria-pressed:text-ink"
          onClick={() => onChange(fate)}
        >
          <span aria-hidden className={classNames('size-2.5 rounded-xs', LOOKS[fate].fill)} />
          <span className="font-mono font-semibold text-ink">{formatNumber(counts[fate])}</span> {FATE_NAMES[fate]}
        </button>
      ))}
    </div>
  );
}
