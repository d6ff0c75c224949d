import type { ReactNode } from 'react';
import { classNames } from './class-names';

const TONES = {
  plain: 'bg-hover text-soft',
  accent: 'bg-accent-wash text-accent',
  warning: 'bg-warning-wash text-warning',
  error: 'bg-error-wash text-error',
};

interface BadgeProps {
  tone?: keyof typeof TONES;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'plain', title, children }: BadgeProps): ReactNode {
  return (
    <span
      title={title}
      className={classNames(
        'inline-flex shrink-0 items-center gap-1 rounded px-1.5 font-sans text-[11px] leading-[18px] font-normal whitespace-nowrap',
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}
