import type { Plan } from '../../advice/plan';
import { findColumn, type Column } from '../../schema/types';

/** The columns in a role that the table really has; another check reports the rest. */
export const columnsOf = (plan: Plan, role: 'key' | 'ordering' | 'partition'): Column[] =>
  plan[role].flatMap((name) => findColumn(plan.columns, name) ?? []);
