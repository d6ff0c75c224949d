import type { PartitionGuard, Plan } from '../../advice/plan';
import { JOB_CLASSES, TIMELINE_FOLDER, wrapsHadoopConf } from '../../hudi/job-keys';
import { quoteName } from '../../sql/quoting';
import { lines } from '../comments';
import { jobSettings, udfReminder } from '../jobs/batch';
import {
  escapeGlob,
  folderExpression,
  folderGlob,
  foldersToCount,
  guardMessage,
  guardSummary,
  guardTrips,
} from '../jobs/guard';
import { leavesMarks, type Job } from '../jobs/job';
import { markKey } from '../jobs/progress';
import type { Part } from './program';
import { pythonBlock, pythonDict, pythonString } from './text';

function tablePath({ table: { location, database, name } }: Plan): string {
  if (location) return `TABLE_PATH = ${pythonString(location)}`;
  const sql = (verb: string): string => `spark.sql(${pythonString(`${verb} ${quoteName(database)}`)})`;
  return lines(
    "# The design has no location, so the table lives in its database's folder.",
    database !== 'default' && sql('CREATE DATABASE IF NOT EXISTS'),
    `TABLE_PATH = dict(${sql('DESCRIBE DATABASE')}.collect())["Location"] + ${pythonString(`/${name.toLowerCase()}`)}`,
  );
}

export const tablePart = ({ plan, intake, options, query }: Job): Part => ({
  imports: ['from pyspark.sql import SparkSession'],
  constants: [
    lines(
      'spark = SparkSession.builder.getOrCreate()',
      ...jobSettings(plan, intake).map(
        ({ key, value }) => `spark.conf.set(${pythonString(key)}, ${pythonString(value)})`,
      ),
      udfReminder(plan, '#'),
    ),
    tablePath(plan),
    `HUDI_OPTIONS = ${pythonDict(options)}`,
    `QUERY = ${pythonBlock(query)}`,
  ],
});

export const tableExists = `def table_exists() -> bool:
    timeline = spark._jvm.org.apache.hadoop.fs.Path(TABLE_PATH + "/${TIMELINE_FOLDER}")
    return timeline.getFileSystem(spark._jsc.hadoopConfiguration()).exists(timeline)`;

const readMarks = ({ hudi }: Plan): string => `def read_marks() -> list[str | None]:
    """The mark in each of the table's recent commits, newest first. Other writers leave none."""
    if not table_exists():
        return []
    java, conf = spark._jvm, spark._jsc.hadoopConfiguration()${wrapsHadoopConf(hudi) ? `\n    conf = java.${JOB_CLASSES.hadoopUtils}.getStorageConf(conf)` : ''}
    table = java.${JOB_CLASSES.metaClient}.builder().setConf(conf).setBasePath(TABLE_PATH)
    marks = java.${JOB_CLASSES.timelineUtils}.getAllExtraMetadataForKey(table.build(), MARK)
    return [marks[instant].orElse(None) for instant in sorted(marks, reverse=True)]`;

export function marksPart(job: Job): Part {
  if (!leavesMarks(job)) return {};
  const reads = job.role !== 'first-load';
  return {
    imports: [reads && 'from __future__ import annotations'],
    constants: [
      `# Each commit says under this key how far the source has been read, so the rows and the mark land together.\nMARK = ${pythonString(markKey(job.intake))}`,
    ],
    functions: reads ? [tableExists, readMarks(job.plan)] : [],
  };
}

function checkPartitions(plan: Plan, guard: PartitionGuard): string {
  const { location } = plan.table;
  const root = location && escapeGlob(location) !== location ? pythonString(escapeGlob(location)) : 'TABLE_PATH';
  const depth = plan.partition.length;
  const folder = depth === 1 ? 'found.getPath().getName()' : `"/".join(str(found.getPath()).split("/")[-${depth}:])`;
  return `def check_partitions(rows: DataFrame) -> None:
    """${guardSummary(guard)} It only lists folders."""
    pattern = spark._jvm.org.apache.hadoop.fs.Path(${root} + ${pythonString(`/${folderGlob(plan)}`)})
    listing = pattern.getFileSystem(spark._jsc.hadoopConfiguration()).globStatus(pattern)
    stored = {${folder} for found in listing or []}
    folders = rows.select(${plan.partition.map(pythonString).join(', ')}).distinct().selectExpr(FOLDER)
    added = sum(folder not in stored for (folder,) in folders.limit(len(stored) + ${foldersToCount(guard)}).collect())
    total = len(stored) + added
    if ${guardTrips(guard, 'added', 'and', 'or')}:
        raise RuntimeError(f"${guardMessage('{added}', '{total}')}")`;
}

export function guardPart({ plan, guard }: Job): Part {
  if (!guard) return {};
  return {
    imports: ['from pyspark.sql import DataFrame'],
    constants: [`# A row's folder, as Hudi spells it.\nFOLDER = ${pythonBlock(folderExpression(plan))}`],
    functions: [checkPartitions(plan, guard)],
  };
}

/** Writes what the view `source` holds. `session` is the one that has the view. */
export function writeLines(job: Job, session: string): string {
  const mark = leavesMarks(job) ? '.option(MARK, mark)' : '';
  const save = `rows.write.format("hudi").options(**HUDI_OPTIONS)${mark}.mode("append").save(TABLE_PATH)`;
  return lines(
    `rows = ${session}.sql(QUERY)`,
    job.guard && 'check_partitions(rows)',
    job.plan.operation === 'overwrite' &&
      '# The operation replaces the rows. mode("overwrite") would delete the table and its history.',
    save,
  );
}
