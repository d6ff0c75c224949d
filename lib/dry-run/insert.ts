import { settle, versionOf, type Change } from './change';
import type { Writer } from './upsert';

function insert({ storage, fates }: Writer, changes: Change[]): void {
  for (const change of changes) {
    if (change.deletes) {
      settle(change, 'missed');
      continue;
    }
    const twin = change.key === null ? undefined : storage.findRow(change);
    const entry = storage.addEntry(storage.groupForInserts(change.folder, change.row), change);
    storage.rewrite(entry, versionOf(change));
    fates.appended(change, entry, twin);
  }
}

export function append(writer: Writer, changes: Change[]): void {
  const { model, storage } = writer;
  // Only stored keys are dropped: a key that the batch itself repeats is written each time.
  const fresh = changes.filter((change) => {
    const stored = model.repeats === 'drop' && storage.findRow(change);
    if (stored) settle(change, 'dropped', storage.read(stored)!.from);
    return !stored;
  });
  insert(writer, fresh);
}

/** `folders` are those that the whole batch holds. */
export function overwrite(writer: Writer, changes: Change[], folders: Set<string>): void {
  writer.storage.clear((folder) => writer.model.overwrites === 'table' || folders.has(folder));
  insert(writer, changes);
}
