import { existsSync, readFileSync, writeFileSync } from 'node:fs';

export interface Commit {
  seconds: number;
  /** Whether it also compacted the table or its metadata table. */
  compacted: boolean;
}

export interface Run {
  loadSeconds: number;
  /** A full read, at the commit before a compaction. */
  readSeconds: number;
  commits: Commit[];
}

export interface WorkloadResult {
  cores: number;
  /** By the candidate's name. */
  runs: Record<string, Run>;
}

export type Results = Record<string, WorkloadResult>;

const FILE = new URL('results.json', import.meta.url);

export const readResults = (): Results => (existsSync(FILE) ? (JSON.parse(readFileSync(FILE, 'utf8')) as Results) : {});

export function saveResult(workload: string, result: WorkloadResult): void {
  const text = JSON.stringify({ ...readResults(), [workload]: result }, null, 2);
  writeFileSync(FILE, `${text.replace(/\{\s+("seconds.*)\s+("compacted.*)\s+\}/g, '{ $1 $2 }')}\n`);
}

function median(values: number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** Seconds a commit over the run: plain commits count as their median, and those that compacted count in full. */
export function costOf({ commits }: Run): number {
  const plain = median(commits.filter(({ compacted }) => !compacted).map(({ seconds }) => seconds));
  return commits.reduce((sum, { seconds, compacted }) => sum + (compacted ? seconds : plain), 0) / commits.length;
}

export const lowestCost = ({ runs }: WorkloadResult): number => Math.min(...Object.values(runs).map(costOf));
