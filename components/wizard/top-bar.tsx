import { Link2, Redo2, Undo2 } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { ReviewButton } from '../review/review-button';
import { Button, IconButton } from '../ui/button';
import { DesignsMenu } from './designs-menu';
import { openReviewed } from './open-reviewed';
import type { Opening } from './use-opening';
import type { WorkState, WorkStore } from './work/work-store';

const LINK_BUTTON = {
  icon: Link2,
  title: "The link holds the whole design, and none of the sample's rows",
  children: 'Copy link',
};
const NO_LINK = <Button {...LINK_BUTTON} disabled />;
/** The first step does not wait for the compressor. Without a network the button stays off, and the page stays up. */
const CopyLink = lazy<typeof import('./copy-link').CopyLink>(async () => ({
  default: (await import('./copy-link').catch(() => null))?.CopyLink ?? (() => NO_LINK),
}));

interface TopBarProps {
  state: WorkState;
  store: WorkStore;
  opening: Opening;
  /** The step bar. */
  children: ReactNode;
}

export function TopBar({ state: { work, past, future }, store, opening, children }: TopBarProps): ReactNode {
  return (
    <header className="flex flex-wrap items-center gap-x-3 border-b pr-3 pl-5">
      <h1 className="flex h-11 items-center gap-2 font-semibold tracking-tight">
        <svg aria-hidden viewBox="0 0 20 20" className="size-5">
          <rect width="20" height="20" rx="4" className="fill-accent" />
          <path d="M4 5h12v3H4zM8.5 9h3v2.5h-3zM8.5 12.5h3V15h-3z" className="fill-on-accent" />
        </svg>
        <span className="max-sm:sr-only">Tablewright</span>
      </h1>
      {children}
      <div className="ml-auto flex items-center gap-1">
        <IconButton icon={Undo2} label="Undo" disabled={past.length === 0} onClick={store.undo} />
        <IconButton icon={Redo2} label="Redo" disabled={future.length === 0} onClick={store.redo} />
        <ReviewButton design={work.design} onOpen={(imported) => openReviewed(opening, imported)} />
        <DesignsMenu work={work} opening={opening} />
        <Suspense fallback={NO_LINK}>
          {work.design.source.columns.length > 0 ? <CopyLink {...LINK_BUTTON} design={work.design} /> : NO_LINK}
        </Suspense>
      </div>
    </header>
  );
}
