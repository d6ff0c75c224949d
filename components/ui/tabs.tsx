import type { KeyboardEvent, ReactNode } from 'react';
import { classNames } from './class-names';

export interface Tab<T> {
  value: T;
  label: string;
  /** A mark after the label, such as a count. */
  mark?: ReactNode;
}

interface TabsProps<T> {
  label: string;
  tabs: readonly Tab<T>[];
  value: T;
  onChange: (value: T) => void;
  className?: string;
}

export function Tabs<T extends string>({ label, tabs, value, onChange, className }: TabsProps<T>): ReactNode {
  function moveByKey({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
    const at = tabs.findIndex((tab) => tab.value === value);
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (target === undefined) return;
    const next = (target + tabs.length) % tabs.length;
    onChange(tabs[next]!.value);
    (currentTarget.children[next] as HTMLElement).focus();
  }

  return (
    <div role="tablist" aria-label={label} className={classNames('flex flex-wrap', className)} onKeyDown={moveByKey}>
      {tabs.map((tab) => (
        <button
          key={tab.value}
          type="button"
          role="tab"
          aria-selected={tab.value === value}
          tabIndex={tab.value === value ? 0 : -1}
          className="relative flex h-8 items-center gap-1.5 px-2.5 text-soft hover:text-ink aria-selected:text-ink aria-selected:shadow-[inset_0_-2px_var(--color-accent)]"
          onClick={() => onChange(tab.value)}
        >
          {tab.label}
          {tab.mark}
        </button>
      ))}
    </div>
  );
}
