import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { difference, FAILS, ourAnswer, type Answer } from './answer';
import { answerOf, parseQuestions, parseRecords, RECORDED_SPARKS } from './records';

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const topics = readdirSync(new URL('queries', import.meta.url)).map((file) => file.replace('.sql', ''));

/** Its queries are the only ones that may answer "cannot preview". */
const BEYOND = 'beyond-the-preview';

describe.each(topics)('%s', (topic) => {
  const records = parseRecords(read(`recorded/${topic}.jsonl`));

  it('has an answer for every query (npm run record:sql)', () => {
    expect(records.map(({ sql, timeZone }) => ({ sql, timeZone }))).toEqual(
      parseQuestions(read(`queries/${topic}.sql`)),
    );
  });

  it.each(RECORDED_SPARKS)('agrees with Spark %s', (spark) => {
    const problems = records.flatMap((record) => {
      const [ours, sparks] = [ourAnswer(record, spark), answerOf(record, spark)!];
      const problem = ours ? difference(record.sql, ours, sparks) : topic !== BEYOND && 'not previewed';
      return problem ? [{ sql: record.sql, problem, ours, sparks }] : [];
    });
    expect(problems).toEqual([]);
  });
});

describe('the comparison', () => {
  const sparks: Answer = { columns: [['a', 'int']], rows: ['1', null] };

  it.each<[Answer, string]>([
    [{ columns: [['a', 'bigint']], rows: ['1', null] }, 'types differ'],
    [{ columns: [['a', 'int']], rows: [null, '1'] }, 'values differ'],
    [{ columns: [['a', 'int']], rows: ['1', FAILS] }, 'values differ'],
    [{ columns: [['a', 'int', 'not null']], rows: ['1', null] }, 'we deny a NULL that Spark allows'],
    [{ columns: [['b', 'int']], rows: ['1', null] }, 'names differ'],
    [{ rejected: 'no' }, 'one rejects it'],
  ])('sees through %j', (ours, problem) => {
    expect(difference('a', ours, sparks)).toBe(problem);
  });
});
