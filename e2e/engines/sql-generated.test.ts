import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { RECORDED_SPARKS } from '../../lib/sql/answers/records';
import { scoped } from './scope';
import { compareGenerated } from './sql-comparison';
import { startOracle, type Oracle } from './sql-oracle';

const SEEDS = scoped(
  [1],
  Array.from({ length: 24 }, (_, at) => at + 2),
);
const EXPRESSIONS_PER_SEED = 100;

describe.each(RECORDED_SPARKS)('generated expressions on Spark %s', (spark) => {
  let oracle: Oracle;
  beforeAll(async () => {
    oracle = await startOracle(spark);
  });
  afterAll(() => oracle?.stop());

  it.each(SEEDS)('get the same names, types, values and failures, with seed %i', async (seed) => {
    const { found, wellTyped, illTyped, notPreviewed } = await compareGenerated(
      oracle,
      spark,
      seed,
      EXPRESSIONS_PER_SEED,
    );
    console.log(
      `Spark ${spark}, seed ${seed}: ${wellTyped} well-typed, ${illTyped} ill-typed, ${notPreviewed} not previewed`,
    );
    expect(found).toEqual([]);
    expect(notPreviewed).toBeLessThan(wellTyped / 10);
  });
});
