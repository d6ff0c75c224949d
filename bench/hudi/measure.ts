import { deepStrictEqual, ok } from 'node:assert';
import { readdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { SparkSession } from '../../cli/engine/spark-session';
import { trialTable, type TrialTable } from '../../cli/engine/trial-table';
import { COMMITS_BETWEEN_METADATA_COMPACTIONS } from '../../lib/hudi/defaults';
import { isError } from '../../lib/schema/findings';
import type { Run } from './results';
import { expectedTotals, rowsQuery, totalsQuery } from './rows';
import { designOf, nameOf, type Candidate, type Workload } from './workloads';

/** Enough for a median where nothing falls due. */
const FEWEST_COMMITS = 3;

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return Math.round((performance.now() - start) / 10) / 100;
}

/** One whole cycle of whatever compaction the design needs. */
const commitsToRun = ({ plan }: TrialTable): number =>
  Math.max(
    FEWEST_COMMITS,
    plan.upkeep.compactEveryCommits ?? 0,
    plan.recordIndex ? COMMITS_BETWEEN_METADATA_COMPACTIONS : 0,
  );

/** The logs are deepest just before a compaction. */
const commitToReadAt = ({ plan }: TrialTable): number => (plan.upkeep.compactEveryCommits ?? FEWEST_COMMITS + 1) - 1;

const compactions = ({ location }: TrialTable): number =>
  readdirSync(fileURLToPath(`${location}/.hoodie`), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.compaction.requested'),
  ).length;

/** Loads a table for each candidate with the emitted jobs, and gives each the same batches in turn. */
export async function measure(
  session: SparkSession,
  workload: Workload,
  candidates: Candidate[],
  report: (line: string) => void,
): Promise<Record<string, Run>> {
  async function offer(commit: number): Promise<void> {
    await session.python(
      'spark.sql(input).write.mode("overwrite").parquet("batch")\n' +
        'spark.read.parquet("batch").createOrReplaceTempView("source")',
      { input: rowsQuery(workload, commit) },
    );
  }

  async function check(table: TrialTable, commits: number): Promise<number> {
    const expected = [expectedTotals(workload, commits)];
    return seconds(async () => deepStrictEqual(await table.query(totalsQuery(workload)), expected));
  }

  await offer(0);
  const entries: { name: string; table: TrialTable; run: Run }[] = [];
  for (const candidate of candidates) {
    const [name, table] = [nameOf(candidate), trialTable(session, designOf(workload, candidate))];
    deepStrictEqual(table.findings.filter(isError), []);
    const loadSeconds = await seconds(() => table.run('first-load.py'));
    report(`${name}: loaded in ${loadSeconds} s`);
    entries.push({ name, table, run: { loadSeconds, readSeconds: 0, commits: [] } });
  }

  for (let commit = 1; entries.some(({ table }) => commit <= commitsToRun(table)); commit++) {
    await offer(commit);
    const due = entries.filter(({ table }) => commit <= commitsToRun(table));
    for (const { name, table, run } of commit % 2 ? due : due.toReversed()) {
      const before = compactions(table);
      const taken = await seconds(() => table.run('write.py'));
      const compacted = compactions(table) > before;
      run.commits.push({ seconds: taken, compacted });
      report(`${name}: commit ${commit} in ${taken} s${compacted ? ', with a compaction' : ''}`);
      if (commit === commitToReadAt(table)) run.readSeconds = await check(table, commit);
      else if (commit === commitsToRun(table)) await check(table, commit);
    }
  }

  for (const { name, table, run } of entries) {
    const compacts = table.plan.tableType === 'mor' || table.plan.recordIndex !== null;
    ok(!compacts || run.commits.some(({ compacted }) => compacted), `${name} never compacted`);
    rmSync(fileURLToPath(table.location), { recursive: true });
  }
  return Object.fromEntries(entries.map(({ name, run }) => [name, run]));
}
