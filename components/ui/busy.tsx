import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button';

export function Busy({ children, onCancel }: { children: ReactNode; onCancel?: () => void }): ReactNode {
  return (
    <span className="inline-flex min-h-6 items-center gap-2 text-xs text-soft">
      <LoaderCircle aria-hidden size={14} className="shrink-0 motion-safe:animate-spin" />
      <span role="status">{children}</span>
      {onCancel && (
        <Button look="small" onClick={onCancel}>
          Cancel
        </Button>
      )}
    </span>
  );
}
