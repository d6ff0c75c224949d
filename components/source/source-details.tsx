import type { ReactNode } from 'react';
import { plural } from '@/lib/schema/quantities';
import { ColumnEditor, type ColumnExtras } from '../fields/column-editor';
import { useEditing } from '../fields/editing';
import { QuestionFold } from '../fields/question-fold';
import { FindingsAt } from '../findings/findings-at';
import { DataGrid } from '../ui/data-grid';
import { Section } from '../ui/section';
import type { TaskResult } from '../wizard/sample/tasks';
import { PROFILE_HEADINGS, ProfileCells, ProfileDetail } from './column-profile';
import { OriginQuestions } from './origin/origin-questions';

type Inspection = TaskResult<'inspect'>;

function extrasOf({ profile }: Inspection): ColumnExtras {
  const byName = new Map(profile.map((column) => [column.name, column]));
  return {
    headings: PROFILE_HEADINGS,
    cells: (name) => <ProfileCells profile={byName.get(name)} />,
    detail: (name) => byName.has(name) && <ProfileDetail profile={byName.get(name)!} />,
    isSampled: (name) => byName.has(name),
  };
}

export function SourceDetails({ inspection }: { inspection?: Inspection }): ReactNode {
  const { columns, primaryKey = [] } = useEditing().design.source;
  const sampled = inspection && inspection.rowCount > 0 ? inspection : null;
  const notes = [
    plural(columns.length, 'column'),
    sampled && `profiled over ${plural(sampled.rowCount, 'row')}`,
    primaryKey.length > 0 && `primary key ${primaryKey.join(', ')}`,
  ];
  return (
    <>
      <Section title="Columns" note={notes.filter(Boolean).join(', ')}>
        <FindingsAt field="source.columns" />
        <ColumnEditor field="source.columns" label="Source columns" extras={sampled ? extrasOf(sampled) : undefined} />
      </Section>
      {sampled && (
        <Section title="Rows" note={`The first ${plural(sampled.grid.rows.length, 'row')}`}>
          <DataGrid label="Sample rows" {...sampled.grid} />
        </Section>
      )}
      <QuestionFold
        title="Production source"
        note="where the jobs read from: Kafka, files, a table or JDBC"
        fields={['source.origin']}
      >
        <OriginQuestions />
      </QuestionFold>
    </>
  );
}
