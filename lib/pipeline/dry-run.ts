import { planDesign } from '../advice';
import type { Plan } from '../advice/plan';
import { checkPlan, presented } from '../checks';
import { checkReplay } from '../checks/rows';
import type { Design } from '../design/schema';
import { canReplay, replay, type Replay } from '../dry-run/replay';
import type { Finding } from '../schema/findings';
import { toTextRows } from '../schema/value-text';
import type { Table, TextRow } from '../schema/values';
import { runQuery } from './study';

export interface DryRun {
  plan: Plan;
  /** Null where the SQL cannot be previewed, or the design names a column that it lacks. A finding says which. */
  replay: Replay | null;
  /** The design's own, and those that the rows show. */
  findings: Finding[];
  /** Only those that the rows show. */
  rowFindings: Finding[];
}

/** One table as so many commits, in order, of sizes that differ by at most a row. */
export function cutIntoBatches({ columns, rows }: Table, count: number): Table[] {
  const batches = Math.max(1, Math.min(count, rows.length));
  const edge = (at: number): number => Math.ceil((rows.length * at) / batches);
  return Array.from({ length: batches }, (_, at) => ({ columns, rows: rows.slice(edge(at), edge(at + 1)) }));
}

/** A fault that several commits share is reported for the first. */
function sqlFindings(byCommit: Finding[][]): Finding[] {
  const found = new Map<string, Finding>();
  byCommit.forEach((findings, at) => {
    for (const finding of findings) {
      const fault = `${finding.id} ${finding.place?.start}`;
      const message = byCommit.length > 1 ? `Commit ${at + 1}: ${finding.message}` : finding.message;
      if (!found.has(fault)) found.set(fault, { ...finding, message });
    }
  });
  return [...found.values()];
}

/** Runs each batch of source rows through the SQL step and then through the design, as one commit. */
export function dryRun(design: Design, batches: Table[]): DryRun {
  const plan = planDesign(design);
  const results = batches.map((batch) => runQuery(plan, batch));
  const outputs = results.map(({ table }) => table);
  // A value that Spark fails on fails one commit. Any other batch with no table could not be previewed.
  const ran = results.every(
    ({ table, findings }) => table !== null || findings.some(({ id }) => id === 'sql-fails-on-value'),
  );
  const replayed = ran && plan.columnsKnown && canReplay(plan, outputs) ? replay(plan, outputs) : null;
  const rowFindings = presented(plan, [
    ...(replayed ? checkReplay(replayed) : []),
    ...sqlFindings(results.map(({ findings }) => findings)),
  ]);
  return { plan, replay: replayed, rowFindings, findings: presented(plan, [...rowFindings, ...checkPlan(plan)]) };
}

/** The final table as a query would show it, without Hudi's own columns. */
export const finalRows = ({ plan, replay: replayed }: DryRun): TextRow[] =>
  toTextRows(
    { columns: plan.columns, rows: replayed?.rows.map(({ row }) => row) ?? [] },
    plan.timeZone,
    Infinity,
    plan.ansi,
  );
