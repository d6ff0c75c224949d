import type { PartitionGuard, Plan } from '../../advice/plan';
import { JOB_CLASSES, TIMELINE_FOLDER, wrapsHadoopConf } from '../../hudi/job-keys';
import { quoteName } from '../../sql/quoting';
import { lines } from '../comments';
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
import { scalaBlock, scalaMap, scalaString, type Part } from './text';

const HADOOP_PATH = 'org.apache.hadoop.fs.Path';

function tablePath({ table: { location, database, name } }: Plan): string {
  if (location) return `val TablePath = ${scalaString(location)}`;
  const sql = (verb: string): string => `spark.sql(${scalaString(`${verb} ${quoteName(database)}`)})`;
  return lines(
    "// The design has no location, so the table lives in its database's folder.",
    database !== 'default' && sql('CREATE DATABASE IF NOT EXISTS'),
    `val TablePath = ${sql('DESCRIBE DATABASE')}.where("info_name = 'Location'").head.getString(1) + ${scalaString(`/${name.toLowerCase()}`)}`,
  );
}

export const tablePart = ({ plan, options, query }: Job): Part => ({
  imports: ['org.apache.spark.sql.SparkSession'],
  values: [
    'val spark = SparkSession.builder().getOrCreate()',
    tablePath(plan),
    `val HudiOptions = ${scalaMap(options)}`,
    `val Query = ${scalaBlock(query)}`,
  ],
});

const readMarks = ({
  hudi,
}: Plan): string => `/** The mark in each of the table's recent commits, newest first. Other writers leave none. */
def readMarks(): Seq[Option[String]] = {
  val conf = spark.sparkContext.hadoopConfiguration
  val timeline = new Path(TablePath + "/${TIMELINE_FOLDER}")
  if (!timeline.getFileSystem(conf).exists(timeline)) return Nil
  val table = HoodieTableMetaClient.builder().setConf(${wrapsHadoopConf(hudi) ? 'HadoopFSUtils.getStorageConf(conf)' : 'conf'}).setBasePath(TablePath)
  val marks = TimelineUtils.getAllExtraMetadataForKey(table.build(), Mark)
  marks.keySet.toArray(Array[String]()).sorted.reverse.toSeq.map(instant => Option(marks.get(instant).orElse(null)))
}`;

export function marksPart(job: Job): Part {
  if (!leavesMarks(job)) return {};
  return {
    imports: [
      HADOOP_PATH,
      JOB_CLASSES.metaClient,
      JOB_CLASSES.timelineUtils,
      wrapsHadoopConf(job.plan.hudi) && JOB_CLASSES.hadoopUtils,
    ],
    values: [
      `// Each commit says under this key how far the source has been read, so the rows and the mark land together.\nval Mark = ${scalaString(markKey(job.intake))}`,
    ],
    methods: [readMarks(job.plan)],
  };
}

function checkPartitions(plan: Plan, guard: PartitionGuard): string {
  const { location } = plan.table;
  const root = location && escapeGlob(location) !== location ? scalaString(escapeGlob(location)) : 'TablePath';
  const depth = plan.partition.length;
  const folder = depth === 1 ? '_.getPath.getName' : `_.getPath.toString.split("/").takeRight(${depth}).mkString("/")`;
  return `/** ${guardSummary(guard)} It only lists folders. */
def checkPartitions(rows: DataFrame): Unit = {
  val pattern = new Path(${root} + ${scalaString(`/${folderGlob(plan)}`)})
  val listing = Option(pattern.getFileSystem(spark.sparkContext.hadoopConfiguration).globStatus(pattern))
  val stored = listing.toSeq.flatten.map(${folder}).toSet
  val folders = rows.select(${plan.partition.map(scalaString).join(', ')}).distinct().selectExpr(Folder)
  val added = folders.take(stored.size + ${foldersToCount(guard)}).count(row => !stored(row.getString(0)))
  val total = stored.size + added
  if (${guardTrips(guard, 'added', '&&', '||').replace(/\d{10,}/g, '$&L')})
    sys.error(s"${guardMessage('$added', '$total')}")
}`;
}

export function guardPart({ plan, guard }: Job): Part {
  if (!guard) return {};
  return {
    imports: [HADOOP_PATH, 'org.apache.spark.sql.DataFrame'],
    values: [`// A row's folder, as Hudi spells it.\nval Folder = ${scalaBlock(folderExpression(plan))}`],
    methods: [checkPartitions(plan, guard)],
  };
}

/** Writes what the view `source` holds. `session` is the one that has the view. */
export const writeLines = (job: Job, session: string): string =>
  lines(
    `val rows = ${session}.sql(Query)`,
    job.guard && 'checkPartitions(rows)',
    job.plan.operation === 'overwrite' &&
      '// The operation replaces the rows. mode("overwrite") would delete the table and its history.',
    `rows.write.format("hudi").options(HudiOptions)${leavesMarks(job) ? '.option(Mark, mark)' : ''}.mode("append").save(TablePath)`,
  );
