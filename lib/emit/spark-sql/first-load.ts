import type { Plan } from '../../advice/plan';
import { KEYS } from '../../hudi/keys';
import { quoteString } from '../../sql/quoting';
import type { Draft } from '../artifact';
import { lines, paragraphs } from '../comments';
import { BULK_INSERT, bulkSettings, firstLoadPurpose, firstLoadQuery, TABLE_HAS_DATA } from '../jobs/first-load';
import { firstLoadGuard } from '../jobs/guard';
import { setting, when } from '../settings/setting';
import { assertion } from './assertion';
import { guardedInsert } from './insert';
import { setStatement, tableName } from './text';
import { querySetStatements } from './write';

export function firstLoad(plan: Plan): Draft {
  const settings = [
    setting(KEYS.sqlInsertOperation, BULK_INSERT),
    ...when(plan.operation === 'append' && plan.repeats !== 'keep', setting(KEYS.repeatPolicy, 'none')),
    ...bulkSettings(plan),
  ];
  const isEmpty = lines(
    `SELECT assert_true(count(*) = 0, ${quoteString(TABLE_HAS_DATA)}) AS verdict`,
    `FROM (SELECT 1 FROM ${tableName(plan)} LIMIT 1)`,
  );
  return {
    writer: 'spark-sql',
    name: 'first-load.sql',
    language: 'sql',
    purpose: firstLoadPurpose(true),
    text: paragraphs(
      lines(`REFRESH TABLE ${tableName(plan)};`, assertion('table_is_empty', isEmpty)),
      querySetStatements(plan),
      lines(...settings.map(setStatement)),
      guardedInsert(plan, firstLoadQuery(plan), firstLoadGuard(plan)),
      lines(...settings.map(({ key }) => `RESET ${key};`)),
    ),
  };
}
