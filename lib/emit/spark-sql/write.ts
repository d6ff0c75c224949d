import type { Plan } from '../../advice/plan';
import type { Draft } from '../artifact';
import { lines, paragraphs } from '../comments';
import { batchQuery, substitutionSettings } from '../jobs/batch';
import { querySettings } from '../session';
import { sqlOperation } from '../settings/operation';
import { guardedInsert } from './insert';
import { setStatement } from './text';

export const querySetStatements = (plan: Plan): string =>
  lines(...[...querySettings(plan), ...substitutionSettings(plan)].map(setStatement));

export const write = (plan: Plan): Draft => ({
  writer: 'spark-sql',
  name: 'write.sql',
  language: 'sql',
  purpose: 'Writes one batch, which it reads from a view called source.',
  text: paragraphs(
    querySetStatements(plan),
    setStatement(sqlOperation(plan)),
    guardedInsert(plan, batchQuery(plan), plan.guard),
  ),
});
