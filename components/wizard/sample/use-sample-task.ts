import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useDebounced } from '../../ui/use-debounced';
import type { Work } from '../work/work';
import { filesOf } from './sample-files';
import { Cancelled, cancelTasks, runTask } from './sample-worker';
import type { TaskInput, TaskName, TaskResult } from './tasks';

const TYPING_PAUSE_MS = 200;

export interface TaskState<Result> {
  /** The last result for this sample, which is stale while `busy`. */
  data?: Result;
  error: string | null;
  busy: boolean;
  cancelled: boolean;
  cancel: () => void;
  retry: () => void;
}

interface TaskOptions<Name extends TaskName> {
  input: TaskInput<Name>;
  /** The parts of the design that the result depends on. */
  dependsOn: unknown;
  enabled?: boolean;
}

/** The worker's answer about the work's sample, asked for again once what it depends on has changed. */
export function useSampleTask<Name extends TaskName>(
  task: Name,
  { id, sample, design }: Work,
  { input, dependsOn, enabled = true }: TaskOptions<Name>,
): TaskState<TaskResult<Name>> {
  const subject = JSON.stringify([id, sample?.id, sample?.table]);
  const question = JSON.stringify([subject, sample?.corrections, sample?.maxRows, dependsOn, input]);
  const settled = useDebounced(question, TYPING_PAUSE_MS) === question;
  // Cancel may come during the pause, when there is no task to end yet.
  const [withdrawn, withdraw] = useState<string | null>(null);
  if (withdrawn !== null && withdrawn !== question) withdraw(null);
  const wanted = enabled && sample !== null && withdrawn === null;

  const query = useQuery<TaskResult<Name>>({
    queryKey: [task, question],
    enabled: wanted && settled,
    queryFn: async ({ signal }) => {
      const files = await filesOf(sample!);
      if (!files) throw new Error('This browser no longer has the sample. Drop it in again; the design is kept.');
      return runTask({ task, input, sample: sample!, files, design }, { signal });
    },
  });

  const [last, setLast] = useState<{ subject: string; data: TaskResult<Name> } | null>(null);
  if (query.data && query.data !== last?.data) setLast({ subject, data: query.data });
  const cancelled = query.error instanceof Cancelled || (withdrawn !== null && !query.data);
  return {
    data: query.data ?? (wanted && !query.error && last?.subject === subject ? last.data : undefined),
    error: cancelled ? null : (query.error?.message ?? null),
    busy: wanted && (query.isPending || query.isFetching),
    cancelled,
    cancel: () => (withdraw(question), cancelTasks(task)),
    retry: () => (withdraw(null), void query.refetch()),
  };
}
