import type { Plan } from '../../advice/plan';
import type { Draft } from '../artifact';
import { lines, paragraphs } from '../comments';
import { querySettings } from '../session';
import { sqlOperation } from '../settings/operation';
import { nameList, setStatement, tableName } from './text';

export function write(plan: Plan): Draft {
  const verb = plan.operation === 'overwrite' ? 'INSERT OVERWRITE TABLE' : 'INSERT INTO';
  const insert = lines(
    '-- Columns go by position, so they are named in the order of the table, with its partition columns last.',
    `${verb} ${tableName(plan)}`,
    `SELECT ${nameList(plan.columns.map(({ name }) => name))}`,
    'FROM (',
    plan.query,
    ') AS batch;',
  );
  return {
    writer: 'spark-sql',
    name: 'write.sql',
    language: 'sql',
    purpose: 'Writes one batch, which it reads from a view called source.',
    text: paragraphs(lines(...querySettings(plan).map(setStatement)), setStatement(sqlOperation(plan)), insert),
  };
}
