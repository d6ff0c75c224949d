import type { Plan } from '../../advice/plan';
import type { Writer } from '../../design/schema';
import type { Draft, Emitter } from '../artifact';
import { lines, paragraphs } from '../comments';
import { batchPurpose } from '../jobs/batch';
import { firstLoadPurpose, hasFirstLoad, TABLE_HAS_DATA } from '../jobs/first-load';
import { batchJob, firstLoadJob, isCheckpointed, streamJob, type Job } from '../jobs/job';
import { pythonProgram } from './program';
import { cursorMain, cursorPart, openSource, sourcePart } from './reading';
import { recordParts, writeRaw } from './records';
import { streamMain, streamParts } from './stream';
import { guardPart, marksPart, tableExists, tablePart, writeLines } from './table';

const REFUSE_FULL_TABLE = `if table_exists() and spark.read.format("hudi").load(TABLE_PATH).first():
    raise RuntimeError("${TABLE_HAS_DATA}")`;

function main(job: Job): string {
  const { intake } = job;
  if (isCheckpointed(job)) return streamMain(job);
  if (intake.by === 'cursor') return cursorMain(job, intake);
  if (intake.by === 'view') return writeLines(job, 'spark');
  return lines(`raw = ${openSource(job)}`, writeRaw(job));
}

function draft(job: Job, writer: Writer, name: string, purpose: string): Draft {
  const loads = job.role === 'first-load';
  const parts = [
    tablePart(job),
    sourcePart(job),
    { functions: [loads && tableExists] },
    marksPart(job),
    cursorPart(job),
    guardPart(job),
    ...recordParts(job),
    ...streamParts(job),
  ];
  return {
    writer,
    name,
    language: 'python',
    purpose,
    text: pythonProgram(parts, paragraphs(loads && REFUSE_FULL_TABLE, main(job))),
  };
}

function write(plan: Plan): Draft {
  const job = batchJob(plan);
  return draft(job, 'spark-dataframe', 'write.py', batchPurpose(job.intake));
}

function stream(plan: Plan): Draft {
  const job = streamJob(plan);
  const source = job.intake.origin ? 'the source' : 'a streaming view or table called source';
  return draft(
    job,
    'spark-streaming',
    'stream.py',
    `Writes ${source} as it grows. Killed and started again, it loses and doubles nothing.`,
  );
}

function firstLoad(plan: Plan, writer: Writer): Draft {
  const job = firstLoadJob(plan);
  return draft(job, writer, 'first-load.py', firstLoadPurpose(job.intake.by === 'view'));
}

export const python: Emitter = (plan) => {
  const writers = plan.writers.filter((writer) => writer === 'spark-dataframe' || writer === 'spark-streaming');
  return [
    ...writers.map((writer) => (writer === 'spark-dataframe' ? write(plan) : stream(plan))),
    ...(writers[0] && hasFirstLoad(plan) ? [firstLoad(plan, writers[0])] : []),
  ];
};
