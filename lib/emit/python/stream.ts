import type { Plan } from '../../advice/plan';
import type { Kafka } from '../../design/origin-defaults';
import { lines } from '../comments';
import { indented } from '../jobs/batch';
import { isCheckpointed, statedCheckpoint, type Job } from '../jobs/job';
import { CHECKPOINT_ADVICE, CHECKPOINT_FOLDER, NEW_CHECKPOINT, QUERY_ID_PROPERTY } from '../jobs/progress';
import type { Part } from './program';
import { openSource } from './reading';
import { writeRaw } from './records';
import { pythonString } from './text';

const REPORT_EVERY_SECONDS = 10;

const writeBatch = (job: Job): string => `def write_batch(raw: DataFrame, batch_id: int) -> None:
    checkpoint_id = spark.sparkContext.getLocalProperty("${QUERY_ID_PROPERTY}")
    mark, last = f"{checkpoint_id}/{batch_id}", next(filter(None, read_marks()), None)
    if last == mark:
        return  # The last run died after Hudi's commit and before Spark's.
    if last not in (None, f"{checkpoint_id}/{batch_id - 1}") and os.environ.get("${NEW_CHECKPOINT}") != "yes":
        raise RuntimeError(
${CHECKPOINT_ADVICE.map((sentence, at) => `            "${at > 0 ? ' ' : ''}${sentence}"`).join('\n')}
        )
${indented(writeRaw(job), '    ')}`;

const REPORT_OFFSETS = `def report_offsets(stream: StreamingQuery) -> None:
    """Commits what the table holds to the consumer group, for lag alerts. Spark itself goes by the checkpoint."""
    progress = stream._jsq.lastProgress()
    if not progress or not progress.sources()[0].endOffset():
        return
    kafka = spark._jvm.org.apache.kafka
    offsets = {
        kafka.common.TopicPartition(topic, int(partition)): kafka.clients.consumer.OffsetAndMetadata(offset)
        for topic, ends in json.loads(progress.sources()[0].endOffset()).items()
        for partition, offset in ends.items()
    }
    client = {key[len("kafka.") :]: value for key, value in SOURCE_OPTIONS.items() if key.startswith("kafka.")}
    admin = kafka.clients.admin.AdminClient.create(client)
    try:
        admin.alterConsumerGroupOffsets(CONSUMER_GROUP, offsets).all().get()
    except Py4JJavaError as error:
        print(f"The consumer group was not updated: {error.java_exception}", flush=True)
    finally:
        admin.close()`;

const reportedTopic = ({ role, intake: { origin } }: Job): Kafka | null =>
  role === 'stream' && origin?.kind === 'kafka' ? origin : null;

export function streamParts(job: Job): Part[] {
  if (!isCheckpointed(job)) return [];
  const checkpoint = statedCheckpoint(job);
  const kafka = reportedTopic(job);
  const batches: Part = {
    imports: ['import os', 'from pyspark.sql import DataFrame'],
    constants: [`CHECKPOINT = ${checkpoint ? pythonString(checkpoint) : `TABLE_PATH + "${CHECKPOINT_FOLDER}"`}`],
    functions: [writeBatch(job)],
  };
  if (!kafka) return [batches];
  const offsets: Part = {
    imports: [
      'import json',
      'from py4j.protocol import Py4JJavaError',
      'from pyspark.sql.streaming import StreamingQuery',
    ],
    constants: [`CONSUMER_GROUP = ${pythonString(kafka.group)}`],
    functions: [REPORT_OFFSETS],
  };
  return [batches, offsets];
}

function trigger({ spark, facts }: Plan, role: Job['role']): string {
  if (role === 'stream') return `processingTime="${Math.max(1, Math.round(facts.commitMinutes.value * 60))} seconds"`;
  return spark === '3.2' ? 'once=True' : 'availableNow=True';
}

export const streamMain = (job: Job): string =>
  lines(
    'stream = (',
    `    ${openSource(job)}`,
    '    .writeStream.foreachBatch(write_batch)',
    '    .option("checkpointLocation", CHECKPOINT)',
    `    .trigger(${trigger(job.plan, job.role)})`,
    '    .start()',
    ')',
    reportedTopic(job)
      ? `while not stream.awaitTermination(${REPORT_EVERY_SECONDS}):\n    report_offsets(stream)`
      : 'stream.awaitTermination()',
  );
