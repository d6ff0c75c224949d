import { describe, expect, test } from 'vitest';
import { planDesign } from '.';
import { orders } from '../../e2e/cases/orders';
import { costCurves } from './cost-curves';
import { upsertWork } from './upsert-work';

// A file holds 120 MiB × 4 / 1 KiB = 491,520 rows, so these are 10 partitions of 2 files.
const ROWS = 9_830_400;
const plan = (workload = {}, more = {}) =>
  planDesign(orders({ workload: { rows: ROWS, partitions: 10, peakPartitionRows: ROWS / 10, ...workload } }, more));

describe('a commit of 10,000 rows, half of them scattered updates', () => {
  const none = {
    keysScanned: 0,
    filtersProbed: 0,
    keysLookedUp: 0,
    filesTouched: 20,
    rowsRewritten: ROWS,
    rowsLogged: 0,
  };
  test.for([
    [{ index: 'SIMPLE' }, { keysScanned: ROWS }],
    [{ index: 'BLOOM' }, { filtersProbed: 20_000 }],
    [{ index: 'GLOBAL_BLOOM' }, { filtersProbed: 200_000 }],
    [{ index: 'RECORD_LEVEL_INDEX' }, { keysLookedUp: 10_000 }],
    // New keys rewrite a half-full file in each partition.
    [
      { index: 'SIMPLE', tableType: 'mor' },
      { keysScanned: ROWS, rowsRewritten: 10 * 245_760, rowsLogged: 5_000 },
    ],
    [{ index: 'BUCKET', buckets: 6 }, { filesTouched: 60 }],
    [
      { index: 'BUCKET', buckets: 2, tableType: 'mor' },
      { rowsRewritten: ROWS / 40, rowsLogged: 10_000 },
    ],
  ])('with %j does %j', ([layout, counts]) => {
    expect(upsertWork(plan(), { tableType: 'cow', ...layout })).toEqual({ ...none, ...counts });
  });
});

test('updates to the newest day scan that partition alone', () => {
  const daily = { sql: 'SELECT *, to_date(created_at) AS day FROM source', sink: { partition: ['day'] } };
  const work = upsertWork(plan({ updates: 'recent' }, daily), { tableType: 'cow', index: 'SIMPLE' });
  expect(work).toMatchObject({ keysScanned: ROWS / 10, rowsRewritten: ROWS / 10 });
});

test.for([
  ['100 times the batch', 5, [{ rows: 1_000_000 }]],
  ['an assumed size', 5, [{ rows: null, peakPartitionRows: null, batchRows: 100, cadence: 'streaming' }]],
  ['196.6 times the batch, of which a twentieth is 9.8', 10, [{ batchRows: 50_000 }]],
  ['983 times the batch', 40, []],
  ['the same, with Trino reading', 5, [{}, { catalog: { sync: 'hive', readers: ['trino'] } }]],
])('where a compaction rewrites %s, it comes every %i commits', ([, commits, changes]) => {
  expect(plan(...changes).upkeep.compactEveryCommits).toBe(commits);
});

describe('cost curves', () => {
  test('put the design first, at 1 today, and mark the horizon', () => {
    const { sizes, today, horizon, curves } = costCurves(plan({ yearlyGrowth: 1, horizonYears: 2 }));
    expect([today, horizon, sizes[0], sizes.at(-1)]).toEqual([ROWS, ROWS * 4, ROWS / 10, ROWS * 40]);
    expect(curves[0].costs[sizes.indexOf(today)]).toBe(1);
    for (const { costs } of curves) expect(costs).toEqual(costs.toSorted((one, other) => one - other));
  });

  test.for(['cow', 'mor'])('hold merge-on-read with buckets once, beside SIMPLE on %s', (tableType) => {
    const { curves } = costCurves(plan({}, { overrides: { tableType, index: 'SIMPLE' } }));
    expect(curves.filter(({ layout }) => layout.tableType === 'mor' && layout.index === 'BUCKET')).toHaveLength(1);
  });

  test('offer only global indexes where rows move', () => {
    const { curves } = costCurves(plan({ rowsChangePartition: true }));
    expect(curves.filter(({ layout }) => !layout.index.startsWith('GLOBAL_'))).toEqual([]);
  });

  test.for([{ rows: 0 }, { rows: 0, rowsPerDay: 1e6 }, { batchRows: 0 }, { rows: 1, updateFraction: 0 }])(
    'are finite for %j',
    (workload) => {
      const costs = costCurves(plan(workload)).curves.flatMap((curve) => curve.costs);
      expect(costs.filter((cost) => !(cost > 0 && Number.isFinite(cost)))).toEqual([]);
    },
  );
});
