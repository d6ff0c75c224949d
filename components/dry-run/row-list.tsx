import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatNumber } from '@/lib/schema/quantities';
import { classNames } from '../ui/class-names';
import type { RowFate } from './summary';

const LINE = 'grid w-full grid-cols-[14px_minmax(0,10rem)_minmax(0,1fr)] gap-x-2 px-2 py-1.5 text-left';

function Line({ row: { commit, line, key, why } }: { row: RowFate }): ReactNode {
  return (
    <>
      <span className="col-start-2">
        <span
          title={key ?? undefined}
          className={classNames('block truncate', key === null ? 'text-soft italic' : 'font-mono font-medium')}
        >
          {key ?? 'no key'}
        </span>{' '}
        <span className="block text-soft">
          Commit {commit}, row {formatNumber(line)}
        </span>
      </span>{' '}
      <span className="wrap-anywhere">{why}</span>
    </>
  );
}

interface RowListProps {
  label: string;
  rows: RowFate[];
  historyOf: (key: string) => ReactNode;
}

/** Rows of one fate. A click on one opens its key's history beneath it. */
export function RowList({ label, rows, historyOf }: RowListProps): ReactNode {
  const [open, setOpen] = useState<number | null>(null);
  return (
    <ul aria-label={label} className="divide-y rounded border text-xs">
      {rows.map((row, at) => (
        <li key={at}>
          {row.key === null ? (
            <div className={LINE}>
              <Line row={row} />
            </div>
          ) : (
            <button
              type="button"
              aria-expanded={open === at}
              className={classNames(LINE, 'hover:bg-panel aria-expanded:bg-panel')}
              onClick={() => setOpen(open === at ? null : at)}
            >
              <ChevronRight
                aria-hidden
                size={14}
                className={classNames('mt-0.5 text-soft', open === at && 'rotate-90')}
              />
              <Line row={row} />
            </button>
          )}
          {open === at && row.key !== null && historyOf(row.key)}
        </li>
      ))}
    </ul>
  );
}
