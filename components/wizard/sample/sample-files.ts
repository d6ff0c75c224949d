import { MIB } from '@/lib/schema/quantities';
import type { SampleFile } from '@/lib/source/sample';
import { newId, type SampleChoice } from '../work/work';

/** Larger samples are read from the disk as a stream, and are not copied into the browser's storage. */
const MAX_KEPT_BYTES = 64 * MIB;
const STORE = 'samples';

const inThisTab = new Map<string, SampleFile[]>();

const openDatabase = (): Promise<IDBDatabase> =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open('tablewright');
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = reject;
    opening.onsuccess = () => resolve(opening.result);
  });

/** Null when the browser's storage is blocked or full. */
async function inStorage<T>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T | null> {
  let database: IDBDatabase | undefined;
  try {
    database = await openDatabase();
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    });
  } catch {
    return null;
  } finally {
    database?.close();
  }
}

export const sampleOfText = (text: string): SampleChoice => ({ id: newId(), fileNames: [], text, corrections: {} });

export async function sampleOfFiles(picked: File[]): Promise<SampleChoice> {
  const id = newId();
  const keep = picked.reduce((bytes, file) => bytes + file.size, 0) <= MAX_KEPT_BYTES;
  // A copy stays readable when the file is later changed or moved.
  const files = await Promise.all(
    picked.map(async (file) => ({ name: file.name, blob: keep ? new Blob([await file.arrayBuffer()]) : file })),
  );
  inThisTab.set(id, files);
  if (keep) await inStorage('readwrite', (store) => store.put(files, id));
  return { id, fileNames: picked.map((file) => file.name), corrections: {} };
}

/** Null when the browser no longer has them. */
export async function filesOf({ id, text }: SampleChoice): Promise<SampleFile[] | null> {
  if (text !== undefined) return [{ name: '', blob: new Blob([text]) }];
  return inThisTab.get(id) ?? (await inStorage<SampleFile[] | undefined>('readonly', (store) => store.get(id))) ?? null;
}

export async function keepOnlyFilesOf(samples: SampleChoice[]): Promise<void> {
  const stored = (await inStorage('readonly', (store) => store.getAllKeys())) ?? [];
  for (const id of stored.filter((id) => !samples.some((sample) => sample.id === id))) {
    await inStorage('readwrite', (store) => store.delete(id));
  }
}
