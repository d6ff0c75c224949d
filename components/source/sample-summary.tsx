import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/schema/quantities';
import { QuestionRow } from '../fields/question';
import { Button } from '../ui/button';
import { Select } from '../ui/choices';
import { Fold } from '../ui/fold';
import type { TaskResult } from '../wizard/sample/tasks';
import type { Intake } from '../wizard/sample/use-intake';
import type { SampleChoice } from '../wizard/work/work';
import { ReadingQuestions } from './reading-questions';

/** About what a browser tab holds in comfort. */
const MOST_ROWS = 2_000_000;
const MORE_ROWS_FACTOR = 5;

interface SampleSummaryProps {
  choice: SampleChoice;
  inspection: TaskResult<'inspect'>;
  reread: Intake['reread'];
}

/** What was recognised, and the ways to correct it. */
export function SampleSummary({ choice, inspection, reread }: SampleSummaryProps): ReactNode {
  const { description, reading, rowCount, truncated, tables, tableName } = inspection;
  const moreRows = Math.min(rowCount * MORE_ROWS_FACTOR, MOST_ROWS);
  return (
    <div>
      <Fold
        nested
        title="Correct how it was read"
        note={
          <span role="status" className="text-ink">
            Read as {description}
          </span>
        }
      >
        <ReadingQuestions reading={reading} corrections={choice.corrections} reread={reread} />
      </Fold>
      {truncated && moreRows > rowCount && (
        <Button look="small" onClick={() => reread({ maxRows: moreRows })}>
          Read up to {formatNumber(moreRows)} rows
        </Button>
      )}
      {tables.length > 1 && (
        <div className="py-1.5">
          <QuestionRow label={`Which of its ${formatNumber(tables.length)} tables?`}>
            <Select
              label="Table"
              className="font-mono text-xs"
              options={tables.map((value) => ({ value, label: value }))}
              value={tableName ?? ''}
              onChange={(table) => reread({ table })}
            />
          </QuestionRow>
        </div>
      )}
    </div>
  );
}
