/**
 * Records real Spark's answers to the queries in lib/sql/answers/queries.
 *
 *   npm run record:sql             asks only the queries that have no answer yet
 *   npm run record:sql -- all      asks every query again
 *   npm run record:sql -- names    lists the built-in functions of every Spark version
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { sparkFunctionNames } from '../e2e/engines/sql-function-names';
import { startOracle } from '../e2e/engines/sql-oracle';
import { SPARK_VERSIONS } from '../lib/hudi/releases';
import {
  answerOf,
  parseQuestions,
  parseRecords,
  printRecords,
  RECORDED_SPARKS,
  type Recorded,
} from '../lib/sql/answers/records';

const ANSWERS = 'lib/sql/answers';
const NAMES = 'lib/sql/functions/spark-names.json';

async function recordNames(): Promise<void> {
  const seen = new Set<string>();
  const added: Record<string, string[]> = {};
  for (const spark of SPARK_VERSIONS) {
    added[spark] = (await sparkFunctionNames(spark)).filter((name) => seen.size < seen.add(name).size);
  }
  writeFileSync(NAMES, await format(JSON.stringify(added), { ...(await resolveConfig(NAMES)), filepath: NAMES }));
}

function topicOf(file: string, known: Recorded[]): { path: string; records: Recorded[] } {
  const records = parseQuestions(readFileSync(`${ANSWERS}/queries/${file}`, 'utf8')).map(
    (question) => known.find(({ sql, timeZone }) => sql === question.sql && timeZone === question.timeZone) ?? question,
  );
  return { path: `${ANSWERS}/recorded/${file.replace(/\.sql$/, '.jsonl')}`, records };
}

async function recordAnswers(keepAnswers: boolean): Promise<void> {
  const kept = keepAnswers ? readdirSync(`${ANSWERS}/recorded`) : [];
  const known = kept.flatMap((file) => parseRecords(readFileSync(`${ANSWERS}/recorded/${file}`, 'utf8')));
  const topics = readdirSync(`${ANSWERS}/queries`).map((file) => topicOf(file, known));
  for (const spark of RECORDED_SPARKS) {
    const open = (records: Recorded[]): Recorded[] => records.filter((record) => !answerOf(record, spark));
    const oracle = topics.some(({ records }) => open(records).length > 0) ? await startOracle(spark) : undefined;
    try {
      for (const { path, records } of topics) {
        const asked = open(records);
        (await oracle?.ask(asked))?.forEach((answer, at) => (asked[at]![spark] = answer));
        writeFileSync(path, printRecords(records));
        if (asked.length > 0) console.log(`Spark ${spark}: ${asked.length} answers for ${path}`);
      }
    } finally {
      await oracle?.stop();
    }
  }
}

const [mode] = process.argv.slice(2);
await (mode === 'names' ? recordNames() : recordAnswers(mode !== 'all'));
