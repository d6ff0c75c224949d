import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatNumber, plural } from '@/lib/schema/quantities';
import { Badge } from '../ui/badge';
import { FateBar } from './fate-marks';
import type { CommitSummary, Summary } from './summary';

function Figure({ count, label, note }: { count: number; label: string; note: string }): ReactNode {
  return (
    <div className="min-w-0">
      <p>
        <span className="text-2xl font-semibold tabular-nums">{formatNumber(count)}</span>{' '}
        {count === 1 ? 'row' : 'rows'} {label}
      </p>
      <p className="text-xs text-soft">{note}</p>
    </div>
  );
}

export function Totals({ summary, sourceRows }: { summary: Summary; sourceRows: number }): ReactNode {
  const { counts, commits, folders, keyed } = summary;
  const from = sourceRows === counts.rowsIn ? '' : `, from ${formatNumber(sourceRows)} before the SQL`;
  const held = [keyed && plural(counts.keys, 'key'), folders.count > 1 && plural(folders.count, 'folder')];
  return (
    <div role="group" aria-label="Rows in and rows kept" className="flex items-start gap-4">
      <Figure count={counts.rowsIn} label="in" note={`${plural(commits.length, 'commit')}${from}`} />
      <ArrowRight aria-hidden size={18} className="mt-2.5 shrink-0 text-soft" />
      <Figure count={counts.rowsKept} label="kept" note={held.filter(Boolean).join(' in ')} />
    </div>
  );
}

/** One bar a commit, on one scale. */
export function CommitBars({ commits }: { commits: CommitSummary[] }): ReactNode {
  const largest = commits.reduce((most, { rows }) => Math.max(most, rows), 1);
  return (
    <ol
      aria-label="Commits"
      className="grid grid-cols-[auto_1fr_auto] items-center gap-x-2 gap-y-0.5 text-xs text-soft"
    >
      {commits.map(({ rows, counts, failure, compacts }, at) => (
        <li key={at} className="col-span-3 grid grid-cols-subgrid items-center">
          <span>Commit {at + 1}</span>
          <div style={{ width: `${(rows / largest) * 100}%` }}>
            <FateBar counts={counts} className="h-3" />
          </div>
          <span className="flex items-center justify-end gap-1.5 tabular-nums">
            {failure && (
              <Badge tone="error" title={`It fails because ${failure}.`}>
                fails
              </Badge>
            )}
            {compacts && <Badge>then compacts</Badge>}
            {plural(rows, 'row')}
          </span>
        </li>
      ))}
    </ol>
  );
}
