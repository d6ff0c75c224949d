import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Plan } from '@/lib/advice/plan';
import { suggestFromColumns } from '@/lib/advice/suggest';
import type { Suggestion } from '@/lib/advice/suggest/suggestion';
import { useEditing } from '../fields/editing';
import { BasisMark, QuestionRow, type Basis } from '../fields/question';
import { columnChoices } from '../fields/questions';
import { FindingsAt } from '../findings/findings-at';
import { Busy } from '../ui/busy';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { NamePicker } from '../ui/name-picker';
import { Section } from '../ui/section';
import type { SampleResults } from '../wizard/sample/use-sample';
import { PartitionChart } from './partition-chart';

const ROLES = {
  key: { label: 'Key', hint: 'Rows with the same key are one record.', none: 'None: Hudi generates keys' },
  ordering: {
    label: 'Ordering',
    hint: 'Of two versions of a record, the higher value wins (precombine).',
    none: 'None: the later write wins',
  },
  partition: { label: 'Partitions', hint: 'One folder for each value.', none: 'None: one folder' },
};
type Role = keyof typeof ROLES;

const SUGGESTIONS_AT_FIRST = 2;

interface RoleProps {
  role: Role;
  plan: Plan;
  suggestions: Suggestion[];
  /** Whether the suggestions rest on rows, and not on names and types alone. */
  measured: boolean;
  children?: ReactNode;
}

function RoleQuestion({ role, plan, suggestions, measured, children }: RoleProps): ReactNode {
  const { design, edit } = useEditing();
  const [showsAll, setShowsAll] = useState(false);
  const { label, hint, none } = ROLES[role];
  const chosen = plan[role];
  const locked = design.existing !== undefined;

  const isChosen = ({ columns }: Suggestion): boolean => JSON.stringify(columns) === JSON.stringify(chosen);
  const followsUs = suggestions[0] !== undefined && isChosen(suggestions[0]);
  const ourBasis: Basis = measured ? 'measured' : 'assumed';
  const basis = design.sink?.[role] === undefined ? 'assumed' : followsUs ? ourBasis : 'stated';
  const shown = suggestions.filter((one, at) => isChosen(one) || (!locked && (showsAll || at < SUGGESTIONS_AT_FIRST)));

  return (
    <div data-field={`sink.${role}`} className="space-y-1.5 not-first:border-t not-first:pt-2.5">
      <QuestionRow label={label} hint={hint} aside={<BasisMark basis={locked ? 'stated' : basis} />}>
        <NamePicker
          label={label}
          names={columnChoices(plan.columns)}
          chosen={chosen}
          placeholder={none}
          disabled={locked}
          onChange={(names) => edit({ sink: { [role]: names } })}
        />
      </QuestionRow>
      <ul aria-label={`Suggestions for the ${label.toLowerCase()}`} className="text-xs empty:hidden">
        {shown.map((suggestion, at) => {
          const name = suggestion.columns.join(', ') || 'none';
          return (
            <li key={at} className="flex items-start gap-2">
              <span className="flex h-6 w-6 shrink-0 items-center">
                {isChosen(suggestion) ? (
                  <Check role="img" aria-label="In use" size={14} className="text-accent" />
                ) : (
                  <Button look="link" aria-label={`Use ${name}`} onClick={() => edit(suggestion.patch)}>
                    Use
                  </Button>
                )}
              </span>
              <p className="min-w-0 py-[3px] wrap-anywhere text-soft">
                <code className="mr-1 text-ink">{name}</code> {suggestion.evidence}
              </p>
            </li>
          );
        })}
        {!locked && shown.length < suggestions.length && (
          <li className="pl-8">
            <Button look="link" onClick={() => setShowsAll(true)}>
              {suggestions.length - shown.length} more
            </Button>
          </li>
        )}
      </ul>
      <FindingsAt field={`sink.${role}`} />
      {children}
    </div>
  );
}

export function IdentityQuestions({ plan, sample }: { plan: Plan; sample: SampleResults }): ReactNode {
  const { study, preview, hasRows } = sample;
  const busy = study.busy || preview.busy;
  const suggestions = study.data?.suggestions ?? (hasRows && busy ? null : suggestFromColumns(plan));
  const about = (role: Role): RoleProps => ({ role, plan, suggestions: suggestions?.[role] ?? [], measured: hasRows });
  const error = study.error ?? preview.error;

  return (
    <Section
      title="Records"
      note={
        hasRows
          ? 'Suggested from the sample; hard to change later'
          : 'Suggested from names and types; hard to change later'
      }
      actions={busy && <Busy>Checking the sample…</Busy>}
    >
      {error && <Callout tone="warning">The sample was not checked. {error}</Callout>}
      <div className="space-y-2">
        <RoleQuestion {...about('key')} />
        <RoleQuestion {...about('ordering')} />
        <RoleQuestion {...about('partition')}>
          {plan.partition.length > 0 && study.data && <PartitionChart partitions={study.data.partitions} />}
        </RoleQuestion>
      </div>
    </Section>
  );
}
