import { useState, type ReactNode } from 'react';
import type { Fate } from '@/lib/dry-run/change';
import { FATE_NAMES } from '@/lib/dry-run/explain';
import { formatNumber, plural } from '@/lib/schema/quantities';
import { Button } from '../ui/button';
import { DataGrid } from '../ui/data-grid';
import { Tabs } from '../ui/tabs';
import { FatePicker, fatesIn } from './fate-marks';
import { Folders } from './folders';
import { RowList } from './row-list';
import type { Summary } from './summary';

const VIEWS = [
  { value: 'rows', label: 'Row by row' },
  { value: 'table', label: 'Final table' },
  { value: 'folders', label: 'Folders and keys' },
] as const;

interface DetailsProps {
  summary: Summary;
  historyOf: (key: string) => ReactNode;
  onMoreRows: () => void;
}

function RowsByFate({ summary: { counts, rows }, historyOf, onMoreRows }: DetailsProps): ReactNode {
  const [picked, setPicked] = useState<Fate | null>(null);
  // Until the user picks one, the most harmful is open.
  const fate = picked && counts[picked] > 0 ? picked : fatesIn(counts).at(-1);
  if (!fate) return <p className="text-xs text-soft">No row reaches the table.</p>;
  return (
    <>
      <FatePicker counts={counts} value={fate} onChange={setPicked} />
      <RowList key={fate} label={`Rows: ${FATE_NAMES[fate]}`} rows={rows[fate]} historyOf={historyOf} />
      {counts[fate] > rows[fate].length && (
        <Button look="link" onClick={onMoreRows}>
          Show more of the {formatNumber(counts[fate])}
        </Button>
      )}
    </>
  );
}

export function Details(props: DetailsProps): ReactNode {
  const { summary, historyOf } = props;
  const { table, counts } = summary;
  const [view, setView] = useState<(typeof VIEWS)[number]['value']>('rows');
  const [sought, setSought] = useState('');
  return (
    <div className="space-y-2 px-5 pt-1 pb-5">
      <div className="flex flex-wrap items-center justify-between gap-x-3 border-b">
        <Tabs label="Dry run results" tabs={VIEWS} value={view} onChange={setView} className="-ml-2.5" />
        {summary.keyed && (
          <input
            type="search"
            aria-label="Find a record key"
            placeholder="Find a record key"
            spellCheck={false}
            className="control w-44 font-mono text-xs placeholder:font-sans"
            value={sought}
            onChange={({ target }) => setSought(target.value)}
          />
        )}
      </div>
      {summary.keyed && sought !== '' && <div className="overflow-hidden rounded border">{historyOf(sought)}</div>}
      {view === 'rows' && <RowsByFate {...props} />}
      {view === 'folders' && <Folders folders={summary.folders} onKey={setSought} />}
      {view === 'table' && (
        <DataGrid label="Final table" columns={table.columns} rows={table.rows} className="max-h-96" />
      )}
      {view === 'table' && counts.rowsKept > table.rows.length && (
        <p className="text-xs text-soft">
          The first {table.rows.length} of {plural(counts.rowsKept, 'row')}.
        </p>
      )}
    </div>
  );
}
