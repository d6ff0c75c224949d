import { useId, useState, type ReactNode } from 'react';

/** A word whose meaning shows under the pointer, and opens on a tap or from the keyboard. */
export function Term({ meaning, children }: { meaning: string; children: string }): ReactNode {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      <dfn title={meaning} className="not-italic">
        <button
          type="button"
          popoverTarget={id}
          aria-description={meaning}
          className="cursor-help! underline decoration-soft decoration-dotted underline-offset-2 select-text"
          onBlur={() => document.getElementById(id)?.hidePopover()}
        >
          {children}
        </button>
      </dfn>
      <span
        id={id}
        popover="auto"
        role="tooltip"
        className="term-meaning"
        onBeforeToggle={({ newState }) => setOpen(newState === 'open')}
      >
        {open && meaning}
      </span>
    </>
  );
}
