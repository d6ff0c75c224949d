import type { Plan } from '../advice/plan';
import { fixesOf, offering, type Finding, type Fix } from '../schema/findings';

const LOCKED_FIELDS = ['key', 'ordering', 'partition', 'fillNulls'];

const editsLockedChoice = ({ patch }: Fix): boolean =>
  'overrides' in patch || Object.keys(patch.sink ?? {}).some((field) => LOCKED_FIELDS.includes(field));

/** Once the table exists, a fix that edits a locked choice would change nothing, so it is not offered. */
export function withUsableFixes({ design }: Plan, finding: Finding): Finding {
  if (!design.existing || finding.id === 'locked-choice-edited') return finding;
  const { fix: _fix, otherFixes: _otherFixes, ...rest } = finding;
  return { ...rest, ...offering(...fixesOf(finding).filter((fix) => !editsLockedChoice(fix))) };
}
