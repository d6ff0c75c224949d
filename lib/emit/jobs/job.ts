import { batchIntake, firstLoadIntake, streamIntake, type Intake } from '../../advice/intake';
import type { PartitionGuard, Plan } from '../../advice/plan';
import { KEYS } from '../../hudi/keys';
import { writerOptions } from '../settings';
import { setting, type Setting } from '../settings/setting';
import { batchQuery } from './batch';
import { BULK_INSERT, bulkSettings, firstLoadQuery } from './first-load';
import { firstLoadGuard } from './guard';

/** One DataFrame program, before it is put into a language. */
export interface Job {
  role: 'batch' | 'stream' | 'first-load';
  plan: Plan;
  intake: Intake;
  /** From the view `source` to the table's columns. */
  query: string;
  options: Setting[];
  guard: PartitionGuard | null;
}

export const batchJob = (plan: Plan): Job => ({
  role: 'batch',
  plan,
  intake: batchIntake(plan),
  query: batchQuery(plan),
  options: writerOptions(plan),
  guard: plan.guard,
});

export const streamJob = (plan: Plan): Job => ({ ...batchJob(plan), role: 'stream', intake: streamIntake(plan) });

export const firstLoadJob = (plan: Plan): Job => ({
  role: 'first-load',
  plan,
  intake: firstLoadIntake(plan),
  query: firstLoadQuery(plan),
  options: [
    ...writerOptions(plan)
      // Hudi refuses a policy for repeats beside a bulk insert; the query applies it.
      .filter(({ key }) => key !== KEYS.repeatPolicy)
      .map((option) => (option.key === KEYS.operation ? setting(option.key, BULK_INSERT) : option)),
    ...bulkSettings(plan),
  ],
  guard: firstLoadGuard(plan),
});

/** Whether Spark's streaming engine feeds the job, even if only until nothing is left. */
export const isCheckpointed = ({ role, intake }: Job): boolean => role === 'stream' || intake.by === 'checkpoint';

/** Whether each commit says how far the source has been read. */
export const leavesMarks = (job: Job): boolean => isCheckpointed(job) || job.intake.by === 'cursor';

/** The folder that the user named, if the origin has one. */
export const statedCheckpoint = ({ intake: { origin } }: Job): string =>
  origin && 'checkpoint' in origin ? origin.checkpoint : '';

/** Whether bad records go into a folder named for the batch's mark, which a replay of the batch then replaces. */
export function rejectsByBatch(job: Job): boolean {
  const { origin } = job.intake;
  return origin !== null && 'badRecords' in origin && origin.badRecords === 'set-aside' && isCheckpointed(job);
}
