import type { Answer, Question } from './answer';

export const RECORDED_SPARKS = ['3.5', '4.0'] as const;
type RecordedSpark = (typeof RECORDED_SPARKS)[number];

/** One line of a file of answers. Spark 4's is written as "same" where it is Spark 3's. */
export type Recorded = Question & Partial<Record<RecordedSpark, Answer | 'same'>>;

export const answerOf = (record: Recorded, spark: RecordedSpark): Answer | undefined =>
  (record[spark] === 'same' ? record['3.5'] : record[spark]) as Answer | undefined;

/** One query a line. A comment such as "-- zone: Asia/Kolkata" sets the session's zone for those after it. */
export function parseQuestions(text: string): Question[] {
  let timeZone: string | undefined;
  return text.split('\n').flatMap((sql) => {
    timeZone = /^-- zone: (\S+)/.exec(sql)?.[1] ?? timeZone;
    return sql === '' || sql.startsWith('--') ? [] : [{ sql, timeZone }];
  });
}

export const parseRecords = (text: string): Recorded[] =>
  text.split('\n').flatMap((line) => (line === '' ? [] : [JSON.parse(line) as Recorded]));

export function printRecords(records: Recorded[]): string {
  const compact = (record: Recorded): Recorded =>
    record['4.0'] && JSON.stringify(record['4.0']) === JSON.stringify(record['3.5'])
      ? { ...record, '4.0': 'same' }
      : record;
  return records.map((record) => `${JSON.stringify(compact(record))}\n`).join('');
}
