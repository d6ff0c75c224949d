import { readFileSync, writeFileSync } from 'node:fs';
import type { Reporter, TestModule } from 'vitest/node';
import type { Proof } from './proves';

const RECORD = new URL('../../lib/hudi/engine-runs.json', import.meta.url);

const sorted = <T>(record: Record<string, T>): Record<string, T> => Object.fromEntries(Object.entries(record).sort());

/** Keeps lib/hudi/engine-runs.json, from which the page says what has been run, in step with the engine tests. */
export default class RecordRuns implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const tests = modules.flatMap((module) => [...module.children.allTests()]);
    const proofs = (state: string): Proof[] =>
      tests.filter((test) => test.result().state === state).flatMap((test) => test.meta().proves ?? []);
    const runs: Record<string, Record<string, string>> = JSON.parse(readFileSync(RECORD, 'utf8'));
    for (const { writer, hudi, level } of proofs('passed')) {
      if (runs[writer]?.[hudi] !== 'run') runs[writer] = sorted({ ...runs[writer], [hudi]: level });
    }
    for (const { writer, hudi } of proofs('failed')) Reflect.deleteProperty(runs[writer] ?? {}, hudi);
    writeFileSync(RECORD, `${JSON.stringify(sorted(runs), null, 2)}\n`);
  }
}
