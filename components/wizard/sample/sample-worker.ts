import { formatNumber } from '@/lib/schema/quantities';
import type { Progress } from '@/lib/source/sample';
import type { Reply, Request, TaskInput, TaskName, TaskResult } from './tasks';

/** What a task may take once its rows are read: this, for each 100,000 rows or part of them. */
const TIME_LIMIT_SECONDS = 20;
const ROWS_A_LIMIT = 100_000;
/** A task that nobody waits for may finish, which is cheaper than reading the sample again, but not hold up the next. */
const UNWANTED_GRACE_MS = 2000;

export class Cancelled extends Error {
  constructor() {
    super('Cancelled.');
  }
}

interface RunOptions {
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

let worker: Worker | null = null;
let queue: Promise<unknown> = Promise.resolve();
const unfinished = new Set<{ task: TaskName; cancellation: AbortController }>();

/** Only ending the thread stops a runaway. Every request carries its files, so the next thread reads them again. */
function runNow(request: Request, { signal, onProgress }: RunOptions, cancellation: AbortSignal): Promise<unknown> {
  if (signal.aborted || cancellation.aborted) return Promise.reject(new Cancelled());
  const thread = (worker ??= new Worker(new URL('./sample.worker.ts', import.meta.url), { type: 'module' }));
  const timers: ReturnType<typeof setTimeout>[] = [];
  const listening = new AbortController();

  return new Promise((resolve, reject) => {
    const stop = (reason: Error): void => {
      thread.terminate();
      worker = null;
      reject(reason);
    };
    const stopAfter = (milliseconds: number, reason: Error): void => {
      timers.push(setTimeout(() => stop(reason), milliseconds));
    };
    cancellation.addEventListener('abort', () => stop(new Cancelled()), listening);
    signal.addEventListener('abort', () => stopAfter(UNWANTED_GRACE_MS, new Cancelled()), listening);
    thread.onerror = () => stop(new Error('The reader could not be started, or ran out of memory.'));
    thread.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (reply.kind === 'progress') onProgress?.(reply.progress);
      if (reply.kind === 'result') resolve(reply.result);
      if (reply.kind === 'failure') reject(new Error(reply.message));
      if (reply.kind === 'rows-read') {
        const seconds = TIME_LIMIT_SECONDS * Math.max(1, Math.ceil(reply.rows / ROWS_A_LIMIT));
        stopAfter(seconds * 1000, new Error(`Stopped after ${formatNumber(seconds)} seconds.`));
      }
    };
    thread.postMessage(request);
  }).finally(() => {
    listening.abort();
    timers.forEach(clearTimeout);
  });
}

/** Runs a task on the sample, off the page's thread, after those asked for before it. */
export function runTask<Name extends TaskName>(
  request: Omit<Request, 'task' | 'input'> & { task: Name; input: TaskInput<Name> },
  options: RunOptions,
): Promise<TaskResult<Name>> {
  const entry = { task: request.task, cancellation: new AbortController() };
  unfinished.add(entry);
  const result = queue.then(() => runNow(request, options, entry.cancellation.signal));
  queue = result.catch(() => undefined).finally(() => unfinished.delete(entry));
  return result as Promise<TaskResult<Name>>;
}

/** Ends every running or waiting task of this name. */
export function cancelTasks(name: TaskName): void {
  for (const { task, cancellation } of unfinished) if (task === name) cancellation.abort();
}
