import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { classNames } from './class-names';

export interface FoldProps {
  title: string;
  /** What is inside, in a few words. */
  note?: ReactNode;
  /** Opens the fold each time that it becomes true. */
  wantsOpen?: boolean;
  /** A fold inside a section, rather than one among the sections. */
  nested?: boolean;
  children: ReactNode;
}

/** What is folded away is not rendered. */
export function Fold({ title, note, wantsOpen = false, nested = false, children }: FoldProps): ReactNode {
  const [open, setOpen] = useState(wantsOpen);
  const [wanted, setWanted] = useState(wantsOpen);
  if (wanted !== wantsOpen) {
    setWanted(wantsOpen);
    if (wantsOpen) setOpen(true);
  }

  return (
    <div className={classNames(!nested && 'border-b')}>
      <button
        type="button"
        aria-expanded={open}
        className={classNames(
          'flex w-full items-center gap-1.5 text-left',
          nested ? 'min-h-7 text-xs text-accent' : 'h-10 px-5 font-semibold hover:bg-panel',
        )}
        onClick={() => setOpen(!open)}
      >
        <ChevronRight aria-hidden size={14} className={classNames('-ml-1 shrink-0', open && 'rotate-90')} />
        <span className="shrink-0">{title}</span>{' '}
        <span className="ml-1.5 line-clamp-2 text-xs font-normal wrap-anywhere text-soft">{note}</span>
      </button>
      {open && <div className={classNames('space-y-2', !nested && 'px-5 pt-1 pb-4')}>{children}</div>}
    </div>
  );
}
