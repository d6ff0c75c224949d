/** `npm run bench:hudi [WORKLOAD...]`: runs the workloads named, or else those that results.json lacks, and reports. */
import { availableParallelism } from 'node:os';
import { startSpark } from '../../cli/engine/spark-session';
import { measure } from './measure';
import { report } from './report';
import { isFarBehind, readResults, saveResult } from './results';
import {
  candidatesFor,
  HUDI_DEFAULTS,
  isAlwaysRun,
  nameOf,
  WORKLOADS,
  type Candidate,
  type Workload,
} from './workloads';

function candidatesToRun(workload: Workload): Candidate[] {
  const smaller = workload.narrowedBy && readResults()[workload.narrowedBy];
  if (!smaller) return candidatesFor(workload);
  return candidatesFor(workload).filter((candidate) => {
    const name = nameOf(candidate);
    return isAlwaysRun(workload, name) || !isFarBehind(smaller.runs[name]!, smaller.runs);
  });
}

function workloadNamed(name: string): Workload {
  const workload = WORKLOADS.find((each) => each.name === name);
  if (workload) return workload;
  console.error(`No workload is called ${name}. Choose from ${WORKLOADS.map((each) => each.name).join(', ')}.`);
  process.exit(2);
}

const named = process.argv.slice(2).map(workloadNamed);
const workloads = named.length > 0 ? named : WORKLOADS.filter(({ name }) => !readResults()[name]);
if (workloads.length > 0) {
  const cores = availableParallelism();
  const session = await startSpark({
    spark: '3.5',
    hudi: '1.2.0',
    javaOptions: ['-XX:+UseParallelGC', '-XX:ReservedCodeCacheSize=512m', '-Xms9g', '-XX:+UseTransparentHugePages'],
    settings: {
      'spark.master': `local[${cores}]`,
      'spark.driver.memory': '9g',
    },
  });
  try {
    const warmUp = { ...WORKLOADS[0]!, rows: 50_000, partitions: 2 };
    await measure(session, warmUp, [HUDI_DEFAULTS, { tableType: 'mor', index: 'BLOOM' }], () => undefined);
    for (const workload of workloads) {
      const log = (line: string): void => console.error(`${workload.name}, ${line}`);
      saveResult(workload.name, { cores, runs: await measure(session, workload, candidatesToRun(workload), log) });
    }
  } finally {
    await session.stop();
  }
}
console.log(report(readResults()));
