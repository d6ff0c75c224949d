import type { SparkVersion } from '../../lib/hudi/releases';
import { difference, FAILS, ourAnswer, type Answer, type Question } from '../../lib/sql/answers/answer';
import { generateExpressions } from './sql-generator';
import type { Oracle } from './sql-oracle';

export interface Disagreement extends Question {
  problem: string;
  ours: Answer;
  sparks: Answer;
}

export async function disagreements(
  oracle: Oracle,
  spark: SparkVersion,
  questions: Question[],
): Promise<Disagreement[]> {
  const answers = await oracle.ask(questions);
  return questions.flatMap((question, at) => {
    const [ours, sparks] = [ourAnswer(question, spark), answers[at]!];
    const problem = ours && difference(question.sql, ours, sparks);
    return problem ? [{ ...question, problem, ours, sparks }] : [];
  });
}

export interface Comparison {
  wellTyped: number;
  illTyped: number;
  /** Well-typed, and with a value that we say we cannot preview. They are not counted above. */
  notPreviewed: number;
  found: Disagreement[];
}

const BATCH = 34;
const ZONES = ['UTC', 'America/New_York', 'UTC', 'Asia/Kathmandu'];

/** Spark's time goes on queries, not expressions, so these are asked in batches, and one by one only if a batch differs. */
export async function compareGenerated(
  oracle: Oracle,
  spark: SparkVersion,
  seed: number,
  count: number,
): Promise<Comparison> {
  const result: Comparison = { wellTyped: 0, illTyped: 0, notPreviewed: 0, found: [] };
  const expressions = generateExpressions(seed, spark);
  const refused: string[] = [];
  while (result.wellTyped < count) {
    const timeZone = ZONES[Math.floor(result.wellTyped / BATCH) % ZONES.length];
    const alone: string[] = [];
    const together: string[] = [];
    while (together.length < BATCH) {
      const { sql, wellTyped } = expressions.next().value as { sql: string; wellTyped: boolean };
      // The generator builds on its earlier expressions, and one that holds a refused part tells nothing new.
      if (refused.some((part) => sql.includes(part))) continue;
      const ours = ourAnswer({ sql, timeZone }, spark);
      if (!ours) refused.push(sql);
      result[!ours ? 'notPreviewed' : wellTyped ? 'wellTyped' : 'illTyped']++;
      if (!ours) continue;
      const rows = 'rows' in ours ? (ours.rows as unknown[]) : [];
      const fine = rows.flatMap((value, at) => (value === FAILS ? [] : [at + 1]));
      if (fine.length === 0) alone.push(sql);
      else if (fine.length === rows.length) together.push(`${sql} AS c${together.length}`);
      else {
        alone.push(`SELECT ${sql} AS c FROM source WHERE id = ${rows.indexOf(FAILS) + 1}`);
        together.push(`if(id IN (${fine.join()}), ${sql}, NULL) AS c${together.length}`);
      }
    }
    const ask = (queries: string[]): Promise<Disagreement[]> =>
      disagreements(
        oracle,
        spark,
        queries.map((sql) => ({ sql, timeZone })),
      );
    async function narrowDown(items: string[]): Promise<Disagreement[]> {
      if (items.length === 1) return ask(items);
      const [whole] = await ask([`SELECT ${items.join(', ')} FROM source`]);
      if (!whole) return [];
      const parts = [
        ...(await narrowDown(items.slice(0, items.length >> 1))),
        ...(await narrowDown(items.slice(items.length >> 1))),
      ];
      return parts.length > 0 ? parts : [whole];
    }
    result.found.push(...(await ask(alone)), ...(await narrowDown(together)));
  }
  return result;
}
