import type { ReactNode } from 'react';

interface BarListProps {
  label: string;
  bars: readonly { name: string; count: number }[];
  text?: (count: number) => string;
}

/** A bar chart that is a table to a screen reader. */
export function BarList({ label, bars, text = (count) => count.toLocaleString('en') }: BarListProps): ReactNode {
  const largest = Math.max(1, ...bars.map((bar) => bar.count));
  return (
    <table className="w-full table-fixed font-mono text-xs">
      <caption className="pb-1 text-left font-sans text-soft">{label}</caption>
      <tbody>
        {bars.map(({ name, count }, at) => (
          <tr key={at}>
            <th scope="row" title={name} className="w-2/5 truncate pr-2 text-left font-normal">
              {name}
            </th>
            <td>
              <div className="flex items-center gap-2">
                <div className="h-2 min-w-px rounded-xs bg-accent/70" style={{ width: `${(count / largest) * 75}%` }} />
                <span className="shrink-0 text-soft">{text(count)}</span>
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
