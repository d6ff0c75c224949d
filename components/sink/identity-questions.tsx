import type { ReactNode } from 'react';
import type { Plan } from '@/lib/advice/plan';
import { suggestFromColumns } from '@/lib/advice/suggest';
import type { Suggestion } from '@/lib/advice/suggest/suggestion';
import { useEditing } from '../fields/editing';
import { BasisMark } from '../fields/question';
import { columnChoices } from '../fields/questions';
import { ROLES, type Role } from '../fields/roles';
import { FindingsAt } from '../findings/findings-at';
import { Busy } from '../ui/busy';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Fold } from '../ui/fold';
import { NamePicker } from '../ui/name-picker';
import { Section } from '../ui/section';
import type { SampleResults } from '../wizard/sample/use-sample';
import { isSame, type Work } from '../wizard/work/work';
import { PartitionChart } from './partition-chart';

interface RoleProps {
  role: Role;
  plan: Plan;
  suggestions: Suggestion[];
  /** What was suggested, and written into the design, when the sample was read. */
  accepted?: string[];
  /** Whether the suggestions rest on rows, and not on names and types alone. */
  measured: boolean;
  /** While the sample is checked again, a suggestion may carry SQL that is out of date. */
  stale: boolean;
  children?: ReactNode;
}

const nameOf = ({ columns }: Suggestion): string => columns.join(' + ') || 'none';

function Alternative({ suggestion, stale }: { suggestion: Suggestion; stale: boolean }): ReactNode {
  const { edit } = useEditing();
  const { evidence, patch } = suggestion;
  return (
    <p className="text-xs wrap-anywhere text-soft">
      <Button look="small" className="mr-1.5" disabled={stale && patch.sql !== undefined} onClick={() => edit(patch)}>
        Use <code>{nameOf(suggestion)}</code>
      </Button>
      {evidence}
    </p>
  );
}

function RoleQuestion({ role, plan, suggestions, accepted, measured, stale, children }: RoleProps): ReactNode {
  const { design, edit } = useEditing();
  const { label, hint, none } = ROLES[role];
  const locked = design.existing !== undefined;

  const inUse = suggestions.find(({ columns }) => isSame(columns, plan[role]));
  const [best, ...rest] = suggestions;
  const others = rest.filter((suggestion) => suggestion !== inUse);
  const ours = !locked && (design.sink?.[role] === undefined || inUse === best || isSame(accepted, plan[role]));
  const basis = !ours ? 'stated' : measured && inUse?.columns.length ? 'measured' : 'assumed';

  return (
    <div data-field={`sink.${role}`} className="grid gap-x-3 gap-y-1 @md:grid-cols-[7.5rem_minmax(0,1fr)]">
      <div className="pt-1">
        {label}
        <p className="text-xs text-soft">{hint}</p>
      </div>
      <div>
        <div className="grid grid-cols-[minmax(0,1fr)_4.25rem] items-start gap-x-2.5 leading-7">
          <NamePicker
            label={label}
            names={columnChoices(plan.columns)}
            chosen={plan[role]}
            placeholder={none}
            disabled={locked}
            onChange={(names) => edit({ sink: { [role]: names } })}
          />
          {best && <BasisMark basis={basis} />}
        </div>
        <div className="space-y-1.5 pt-1">
          {inUse && <p className="text-xs wrap-anywhere">{inUse.evidence}</p>}
          {!locked && best && best !== inUse && <Alternative suggestion={best} stale={stale} />}
          <FindingsAt field={`sink.${role}`} />
        </div>
        {!locked && others.length > 0 && (
          <Fold nested title="Other choices" note={<code>{others.map(nameOf).join(', ')}</code>}>
            {others.map((suggestion, at) => (
              <Alternative key={at} suggestion={suggestion} stale={stale} />
            ))}
          </Fold>
        )}
        {children}
      </div>
    </div>
  );
}

export function IdentityQuestions({
  plan,
  work,
  sample,
}: {
  plan: Plan;
  work: Work;
  sample: SampleResults;
}): ReactNode {
  const { study, preview, hasRows } = sample;
  const busy = study.busy || preview.busy;
  const suggestions = study.data?.suggestions ?? (hasRows && busy ? null : suggestFromColumns(plan));
  const about = (role: Role): RoleProps => ({
    role,
    plan,
    suggestions: suggestions?.[role] ?? [],
    measured: hasRows && preview.data?.output !== null,
    stale: busy,
    accepted: work.suggested?.sink?.[role],
  });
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
      <div className="space-y-3">
        <RoleQuestion {...about('key')} />
        <RoleQuestion {...about('ordering')} />
        <RoleQuestion {...about('partition')}>
          {plan.partition.length > 0 && study.data && <PartitionChart partitions={study.data.partitions} />}
        </RoleQuestion>
      </div>
    </Section>
  );
}
