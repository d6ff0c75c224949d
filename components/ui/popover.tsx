import { ChevronDown, type LucideIcon } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Button, type ButtonProps } from './button';

interface PopoverProps extends Pick<ButtonProps, 'look' | 'icon' | 'disabled'> {
  label: string;
  children: (close: () => void) => ReactNode;
}

/** A button that opens a panel under its right edge. */
export function Popover({ label, children, ...button }: PopoverProps): ReactNode {
  const [open, setOpen] = useState(false);
  const box = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!open) return;
    const closeIfOutside = ({ target }: Event): void => setOpen(box.current!.contains(target as Node));
    const listening = new AbortController();
    document.addEventListener('pointerdown', closeIfOutside, { signal: listening.signal });
    document.addEventListener('focusin', closeIfOutside, { signal: listening.signal });
    return () => listening.abort();
  }, [open]);

  return (
    <div
      ref={box}
      className="relative"
      onKeyDown={({ key, currentTarget }) => {
        if (key !== 'Escape') return;
        currentTarget.querySelector('button')!.focus();
        setOpen(false);
      }}
    >
      <Button aria-expanded={open} onClick={() => setOpen(!open)} {...button}>
        {label}
        <ChevronDown aria-hidden size={12} />
      </Button>
      {open && (
        <div className="absolute top-full right-0 z-30 mt-1 max-h-[70vh] w-80 max-w-[85vw] overflow-auto rounded-md border border-edge bg-page p-1 shadow-lg">
          {children(() => setOpen(false))}
        </div>
      )}
    </div>
  );
}

interface PopoverItemProps {
  icon?: LucideIcon;
  note?: string;
  disabled?: boolean;
  onClick: () => void;
  children: ReactNode;
}

export function PopoverItem({ icon: Icon, note, children, ...button }: PopoverItemProps): ReactNode {
  return (
    <button
      type="button"
      className="flex w-full gap-2 rounded px-2 py-1.5 text-left enabled:hover:bg-hover disabled:opacity-45"
      {...button}
    >
      {Icon && <Icon aria-hidden size={14} className="mt-[3px] shrink-0 text-soft" />}
      <span className="min-w-0 wrap-anywhere">
        {children} {note && <span className="block text-xs text-soft">{note}</span>}
      </span>
    </button>
  );
}
