import type { Severity, TextFix } from '../../schema/findings';
import type { Column } from '../../schema/types';
import { quoteName } from '../../sql/quoting';
import type { Spot } from '../job';
import type { JobView } from '../job-view';

/** One side of a comparison. */
export interface Side {
  view: JobView;
  columns?: Column[];
  name: string[];
  path?: string;
}

export interface Change {
  id: string;
  needs: 'nothing' | 'procedure' | 'rewrite';
  /** Old code that simply ran with the new value would damage the table. */
  damages?: boolean;
  spot: Spot;
  message: string;
  /** A rewrite gets the job that does them all. */
  fix?: TextFix;
}

export type Comparison = (before: Side, after: Side) => Change[];

export const sqlName = ({ name }: Side): string => name.map(quoteName).join('.');

export function severityOf({ needs, damages }: Pick<Change, 'needs' | 'damages'>): Severity {
  if (needs === 'rewrite' || damages) return 'error';
  return needs === 'procedure' ? 'warning' : 'info';
}
