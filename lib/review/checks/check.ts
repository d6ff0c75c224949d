import type { ReviewFinding } from '../job';
import type { JobView, Table } from '../job-view';

export type TableCheck = (table: Table) => ReviewFinding[];
export type JobCheck = (view: JobView, table: Table) => ReviewFinding[];

export const eachJob =
  (check: JobCheck): TableCheck =>
  (table) =>
    table.jobs.flatMap((view) => check(view, table));

export const eachWriter = (check: JobCheck): TableCheck =>
  eachJob((view, table) => (view.writes ? check(view, table) : []));
