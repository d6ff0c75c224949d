import { Info, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { classNames } from './class-names';

export const CALLOUT_TONES = {
  error: {
    Icon: OctagonAlert,
    name: 'Error',
    box: 'border px-2.5 py-1.5 border-error/30 bg-error-wash',
    ink: 'text-error',
  },
  warning: {
    Icon: TriangleAlert,
    name: 'Warning',
    box: 'border px-2.5 py-1.5 border-warning/30 bg-warning-wash',
    ink: 'text-warning',
  },
  info: { Icon: Info, name: 'Note', box: 'text-soft', ink: 'text-soft' },
};

interface CalloutProps {
  tone: keyof typeof CALLOUT_TONES;
  children: ReactNode;
  /** Buttons, which follow the text. */
  actions?: ReactNode;
}

export function Callout({ tone, children, actions }: CalloutProps): ReactNode {
  const { Icon, name, box, ink } = CALLOUT_TONES[tone];
  return (
    <div className={classNames('flex gap-2 rounded text-xs', box)}>
      <Icon role="img" aria-label={name} size={14} className={classNames('mt-[5px] shrink-0', ink)} />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1">
        <div className="min-w-0 flex-auto py-[3px] wrap-anywhere">{children}</div>
        {actions && <div className="flex max-w-full flex-wrap items-center gap-1.5">{actions}</div>}
      </div>
    </div>
  );
}
