import { ScanSearch } from 'lucide-react';
import { lazy, Suspense, useRef, useState, type ReactNode } from 'react';
import type { Design } from '@/lib/design/schema';
import type { Imported } from '@/lib/review';
import { Button } from '../ui/button';

const NOT_LOADED = (): ReactNode => (
  <p role="alert" className="p-5">
    The review could not be loaded. Check the connection, and reload the page.
  </p>
);

/** It holds every release's keys, so the first step does not wait for it. */
const ReviewPanel = lazy<typeof import('./review-panel').ReviewPanel>(async () => ({
  default: (await import('./review-panel').catch(() => null))?.ReviewPanel ?? NOT_LOADED,
}));

interface ReviewButtonProps {
  /** The wizard's, to compare with. */
  design: Design;
  onOpen(imported: Imported): void;
}

export function ReviewButton({ design, onOpen }: ReviewButtonProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isOpen, setIsOpen] = useState(false);
  const close = (): void => dialog.current?.close();
  return (
    <>
      <Button look="quiet" icon={ScanSearch} onClick={() => (setIsOpen(true), dialog.current?.showModal())}>
        <span className="max-lg:sr-only">Review a table</span>
      </Button>
      <dialog
        ref={dialog}
        aria-label="Review"
        onClose={() => setIsOpen(false)}
        className="size-full max-h-none max-w-none bg-page text-ink"
      >
        <Suspense fallback={<p className="p-5 text-soft">Loading…</p>}>
          {isOpen && <ReviewPanel design={design} onClose={close} onOpen={(imported) => (close(), onOpen(imported))} />}
        </Suspense>
      </dialog>
    </>
  );
}
