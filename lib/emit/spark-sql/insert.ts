import type { PartitionGuard, Plan } from '../../advice/plan';
import { listsFilesInSql } from '../../hudi/job-keys';
import { quoteString } from '../../sql/quoting';
import { comment, lines, paragraphs } from '../comments';
import { indented } from '../jobs/batch';
import { escapeGlob, folderExpression, folderGlob, guardMessage, guardSummary, guardTrips } from '../jobs/guard';
import { assertion } from './assertion';
import { nameList, tableName } from './text';

const BY_POSITION =
  '-- Columns go by position, so they are named in the order of the table, with its partition columns last.';

function filesView({ table: { location, database, name } }: Plan): string {
  const inWarehouse = `${database === 'default' ? '' : `/${database}.db`}/${name}`.toLowerCase();
  const path = location
    ? quoteString(escapeGlob(location))
    : `'\${spark.sql.warehouse.dir}${quoteString(inWarehouse).slice(1)}`;
  return lines(
    !location && "-- If the database has a location of its own, put the table's folder here.",
    `CREATE OR REPLACE TEMPORARY VIEW stored_files USING binaryFile OPTIONS (path ${path}, recursiveFileLookup true);`,
  );
}

function storedFolders(plan: Plan): string {
  if (listsFilesInSql(plan.hudi, plan.tableType === 'mor')) {
    // By name, the function cannot find a folder that has a space in its path.
    const table = plan.table.location?.includes('/') ? plan.table.location : tableName(plan);
    return `SELECT partition_path AS folder, true AS is_stored FROM hudi_filesystem_view(${quoteString(table)}, ${quoteString(folderGlob(plan))})`;
  }
  const pattern = `/(${folderGlob(plan).replaceAll('*', '[^/]*')})/[^/]*$`;
  return `SELECT regexp_extract(path, ${quoteString(pattern)}) AS folder, true AS is_stored FROM stored_files`;
}

function guardStatements(plan: Plan, guard: PartitionGuard): string {
  const query = lines(
    'WITH folders AS (',
    `  ${storedFolders(plan)}`,
    '  UNION',
    indented(`SELECT ${folderExpression(plan)}, false`, '  '),
    `  FROM (SELECT DISTINCT ${nameList(plan.partition)} FROM incoming)`,
    ')',
    `SELECT if(${guardTrips(guard, 'added', 'AND', 'OR')},`,
    `  raise_error(concat('${guardMessage("', added, '", "', total, '")}')), 'ok') AS verdict`,
    'FROM (SELECT count(DISTINCT folder) - count_if(is_stored) AS added, count(DISTINCT folder) AS total FROM folders)',
  );
  return lines(
    comment(
      '--',
      `${guardSummary(guard)} It lists files, and reads none of the table's rows. CACHE makes it run at once.`,
    ),
    !listsFilesInSql(plan.hudi, plan.tableType === 'mor') && filesView(plan),
    assertion('partition_guard', query),
  );
}

/** Writes the query's rows, unless the guard stops them. */
export function guardedInsert(plan: Plan, query: string, guard: PartitionGuard | null): string {
  const insert = `${plan.operation === 'overwrite' ? 'INSERT OVERWRITE TABLE' : 'INSERT INTO'} ${tableName(plan)}`;
  if (!guard) return lines(BY_POSITION, insert, `${query};`);
  return paragraphs(
    lines(BY_POSITION, 'CREATE OR REPLACE TEMPORARY VIEW incoming AS', `${query};`),
    guardStatements(plan, guard),
    `${insert} SELECT * FROM incoming;`,
  );
}
