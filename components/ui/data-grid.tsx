import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Button } from './button';
import { classNames } from './class-names';
import { LongName } from './long-name';

export interface GridColumn {
  name: string;
  /** A second line under the name, such as the type. */
  note?: string;
  numeric?: boolean;
  /** Stands out, is shown however wide the table, and is scrolled to. */
  marked?: boolean;
}

interface DataGridProps {
  label: string;
  columns: readonly GridColumn[];
  /** Null is shown as NULL. */
  rows: readonly (readonly (string | null)[])[];
  className?: string;
}

const COLUMNS_AT_A_TIME = 40;
const MAX_CELL_LENGTH = 400;
const CELL = 'max-w-72 truncate border-r border-b px-2';

/** Read-only rows. A wide table shows its columns a page at a time. */
export function DataGrid({ label, columns, rows, className = 'max-h-80' }: DataGridProps): ReactNode {
  const [limit, setLimit] = useState(COLUMNS_AT_A_TIME);
  const marked = columns.filter((column) => column.marked);
  const lastMarked = new Set(marked.slice(-COLUMNS_AT_A_TIME));
  const shown = [...columns.entries()].filter(([at, column]) => at < limit || lastMarked.has(column));
  const box = useRef<HTMLDivElement>(null);

  const markedNames = marked.map(({ name }) => name).join();
  useEffect(() => {
    const heading = box.current!.querySelector<HTMLElement>('[data-marked]');
    if (heading) box.current!.scrollLeft = heading.offsetLeft - box.current!.clientWidth / 2;
  }, [markedNames]);

  return (
    <div
      ref={box}
      role="group"
      aria-label={label}
      tabIndex={0}
      className={classNames('overflow-auto rounded border', className)}
    >
      <table className="min-w-full border-separate border-spacing-0 font-mono text-xs">
        <thead className="sticky top-0 bg-panel">
          <tr>
            {shown.map(([at, { name, note, numeric, marked }]) => (
              <th
                key={at}
                scope="col"
                data-marked={marked || undefined}
                className={classNames(CELL, 'py-1 data-marked:bg-accent-wash', numeric ? 'text-right' : 'text-left')}
              >
                <LongName name={name} className={classNames('font-semibold', numeric && 'justify-end')} />
                <div className="truncate text-[11px] leading-4 font-normal text-soft" title={note}>
                  {note}
                </div>
              </th>
            ))}
            {columns.length > shown.length && (
              <td className="border-b px-2 font-sans whitespace-nowrap">
                <Button look="link" onClick={() => setLimit(limit + COLUMNS_AT_A_TIME)}>
                  {columns.length - shown.length} more columns
                </Button>
              </td>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, rowAt) => (
            <tr key={rowAt} className="hover:bg-panel">
              {shown.map(([at, { numeric }]) => {
                const text = row[at]?.slice(0, MAX_CELL_LENGTH);
                return (
                  <td key={at} title={text} className={classNames(CELL, 'h-6', numeric && 'text-right')}>
                    {text ?? <span className="text-soft italic">NULL</span>}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
