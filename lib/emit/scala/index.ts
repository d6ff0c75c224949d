import type { Emitter } from '../artifact';
import { lines, paragraphs } from '../comments';
import { batchPurpose, indented, jobSettings, udfReminder } from '../jobs/batch';
import { batchJob, type Job } from '../jobs/job';
import { intakePart, mainLines, sourcePart } from './reading';
import { recordParts } from './records';
import { guardPart, marksPart, tablePart } from './table';
import { scalaString, type Part } from './text';

export const SCALA_OBJECT = 'Write';

function importLines(names: string[]): string {
  const packages = new Map<string, string[]>();
  for (const name of [...new Set(names)].sort()) {
    const at = name.lastIndexOf('.');
    packages.set(name.slice(0, at), [...(packages.get(name.slice(0, at)) ?? []), name.slice(at + 1)]);
  }
  return lines(
    ...[...packages].map(([from, each]) => `import ${from}.${each.length > 1 ? `{${each.join(', ')}}` : each[0]}`),
  );
}

function program(job: Job): string {
  const parts = [tablePart(job), sourcePart(job), marksPart(job), guardPart(job), ...recordParts(job), intakePart(job)];
  const all = (field: keyof Part): string[] => parts.flatMap((part) => part[field] ?? []).flatMap((text) => text || []);
  const body = lines(
    ...jobSettings(job.plan, job.intake).map(
      ({ key, value }) => `spark.conf.set(${scalaString(key)}, ${scalaString(value)})`,
    ),
    udfReminder(job.plan, '//'),
    mainLines(job),
  );
  const main = lines('def main(args: Array[String]): Unit = {', indented(body, '  '), '}');
  const members = indented(paragraphs(...all('values'), ...all('methods'), main), '  ');
  return paragraphs(importLines(all('imports')), lines(`object ${SCALA_OBJECT} {`, members, '}'));
}

export const scala: Emitter = (plan) => {
  if (!plan.writers.includes('spark-dataframe')) return [];
  const job = batchJob(plan);
  const purpose = `The same job as write.py. ${batchPurpose(job.intake)}`;
  return [{ writer: 'spark-dataframe', name: 'write.scala', language: 'scala', purpose, text: program(job) }];
};
