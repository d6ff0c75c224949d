import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classNames } from './class-names';

const LOOKS = {
  primary: 'min-h-7 px-2.5 bg-accent font-medium text-on-accent enabled:hover:opacity-90',
  plain: 'min-h-7 px-2.5 border border-edge bg-page text-ink enabled:hover:bg-hover',
  quiet: 'min-h-7 px-2 text-soft enabled:hover:bg-hover enabled:hover:text-ink',
  small: 'min-h-6 px-2 border border-edge bg-page text-xs text-ink enabled:hover:bg-hover',
  link: 'min-h-6 text-xs text-accent enabled:hover:underline',
};

export interface ButtonProps extends ComponentProps<'button'> {
  look?: keyof typeof LOOKS;
  icon?: LucideIcon;
}

export function Button({ look = 'plain', icon: Icon, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={classNames(
        'inline-flex max-w-full shrink-0 items-center gap-1.5 rounded text-left wrap-anywhere disabled:opacity-45',
        LOOKS[look],
        className,
      )}
      {...rest}
    >
      {Icon && <Icon aria-hidden size={14} className="shrink-0" />}
      {children}
    </button>
  );
}

interface IconButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ icon: Icon, label, className, ...rest }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={classNames(
        'inline-flex size-6 shrink-0 items-center justify-center rounded text-soft enabled:hover:bg-hover enabled:hover:text-ink disabled:opacity-35',
        className,
      )}
      {...rest}
    >
      <Icon aria-hidden size={14} />
    </button>
  );
}
