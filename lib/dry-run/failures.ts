import type { Plan } from '../advice/plan';
import type { Change, Failure } from './change';
import type { Writer } from './upsert';

export type CommitFailure = Failure | 'sql' | 'too-many-partitions';

function failureOf({ key }: Plan, { model, storage }: Writer, change: Change): Failure | null {
  if (key.length === 0) return null;
  if (change.key === null) return 'null-key';
  if (model.operation === 'upsert' && change.order.includes(null)) return 'null-ordering';
  const stored = model.operation === 'append' && model.repeats === 'fail' && storage.findRow(change);
  if (!stored) return null;
  change.rival = storage.read(stored)!.from;
  return 'repeated-key';
}

function passesGuard({ model: { guard }, storage }: Writer, changes: Change[]): boolean {
  if (!guard) return true;
  const known = storage.folders();
  const added = new Set(changes.map(({ folder }) => folder).filter((folder) => !known.has(folder))).size;
  return added <= guard.maxNew && known.size + added <= guard.maxTotal;
}

/** Marks each row that stops the write, and says why the commit fails. */
export function findFailure(plan: Plan, writer: Writer, changes: Change[]): CommitFailure | null {
  if (!passesGuard(writer, changes)) return 'too-many-partitions';
  for (const change of changes) change.failure = failureOf(plan, writer, change);
  return changes.find(({ failure }) => failure)?.failure ?? null;
}
