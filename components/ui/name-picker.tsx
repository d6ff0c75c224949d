import { X } from 'lucide-react';
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { classNames } from './class-names';
import { LongName } from './long-name';

interface NamePickerProps {
  label: string;
  names: readonly { name: string; note: string }[];
  chosen: readonly string[];
  onChange: (chosen: string[]) => void;
  /** What choosing nothing means. */
  placeholder: string;
  disabled?: boolean;
}

const MAX_LISTED = 100;
const scrollTo = (option: HTMLElement | null): void => option?.scrollIntoView({ block: 'nearest' });

/** Picks several names, in order, from a list that may be long. */
export function NamePicker({ label, names, chosen, onChange, placeholder, disabled }: NamePickerProps): ReactNode {
  const [search, setSearch] = useState<string | null>(null);
  const [active, setActive] = useState(0);
  const listId = useId();
  const wanted = search?.trim().toLowerCase();
  const rank = ({ name }: { name: string }): number => (name.toLowerCase() === wanted ? 0 : 1);
  const matches = names
    .filter(({ name }) => wanted !== undefined && name.toLowerCase().includes(wanted) && !chosen.includes(name))
    .sort((one, other) => rank(one) - rank(other));
  const listed = matches.slice(0, MAX_LISTED);

  function searchFor(text: string | null): void {
    setSearch(text);
    setActive(0);
  }

  function choose(name: string): void {
    onChange([...chosen, name]);
    searchFor(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (search === null) searchFor('');
      else setActive(Math.max(0, Math.min(active + step, listed.length - 1)));
    }
    if (event.key === 'Enter' && listed[active]) choose(listed[active].name);
    if (event.key === 'Escape') searchFor(null);
    if (event.key === 'Backspace' && !search && chosen.length > 0) onChange(chosen.slice(0, -1));
  }

  return (
    <div className="relative min-w-0 font-mono text-xs">
      <div
        className={classNames(
          'flex min-h-7 flex-wrap items-center gap-0.5 rounded border border-edge p-px -outline-offset-1 outline-accent has-[input:focus]:outline-2',
          disabled && 'bg-panel',
        )}
      >
        {chosen.map((name, at) => (
          <span key={at} className="flex h-6 max-w-full items-center rounded-[3px] bg-accent-wash text-accent">
            <LongName name={name} className={classNames('pl-1.5 font-medium', disabled && 'pr-1.5')} />
            {!disabled && (
              <button
                type="button"
                aria-label={`Remove ${name}`}
                className="flex size-6 shrink-0 items-center justify-center hover:text-ink"
                onClick={() => onChange(chosen.toSpliced(at, 1))}
              >
                <X aria-hidden size={12} />
              </button>
            )}
          </span>
        ))}
        <input
          role="combobox"
          aria-label={label}
          aria-autocomplete="list"
          aria-expanded={listed.length > 0}
          aria-controls={listId}
          aria-activedescendant={listed[active] && `${listId}-${active}`}
          autoComplete="off"
          spellCheck={false}
          disabled={disabled}
          className="h-6 w-8 flex-1 px-1.5 outline-none placeholder:font-sans"
          placeholder={chosen.length === 0 ? placeholder : disabled ? '' : 'Add…'}
          value={search ?? ''}
          onChange={({ target }) => searchFor(target.value)}
          onClick={() => searchFor(search ?? '')}
          onBlur={() => searchFor(null)}
          onKeyDown={onKeyDown}
        />
      </div>
      {search !== null && (
        <div
          className="absolute inset-x-0 top-full z-20 mt-1 rounded-md border border-edge bg-page p-1 shadow-lg"
          // The focus stays in the text box.
          onMouseDown={(event) => event.preventDefault()}
        >
          <ul
            id={listId}
            role="listbox"
            aria-label={`${label}: choices`}
            tabIndex={-1}
            className="max-h-60 overflow-auto"
          >
            {listed.map(({ name, note }, at) => (
              <li
                key={at}
                id={`${listId}-${at}`}
                ref={at === active ? scrollTo : undefined}
                role="option"
                aria-selected={at === active}
                className="flex cursor-pointer justify-between gap-3 rounded px-2 py-1 hover:bg-panel aria-selected:bg-hover"
                onClick={() => choose(name)}
              >
                <LongName name={name} /> <span className="max-w-2/5 shrink-0 truncate text-soft">{note}</span>
              </li>
            ))}
          </ul>
          {(listed.length === 0 || matches.length > MAX_LISTED) && (
            <p className="px-2 py-1 font-sans text-soft">
              {listed.length === 0
                ? 'Nothing matches.'
                : `${matches.length - MAX_LISTED} more: type to narrow the list.`}
            </p>
          )}
        </div>
      )}
    </div>
  );
}
