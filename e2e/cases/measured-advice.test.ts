/** Holds today's rules against the times that `npm run bench:hudi` recorded on real Hudi. Nothing is timed here. */
import { describe, expect, test } from 'vitest';
import { costOf, lowestCost, readResults } from '../../bench/hudi/results';
import { designOf, HUDI_DEFAULTS, nameOf, recommendedFor, WORKLOADS } from '../../bench/hudi/workloads';
import { planDesign } from '../../lib/advice';
import { NOISE_RATIO } from '../../lib/advice/thresholds';
import { upsertCost } from '../../lib/advice/upsert-cost';

const results = readResults();
const nine = WORKLOADS.filter(({ heldOut }) => !heldOut);
const named = (name) => nine.find((workload) => workload.name === name);
const cost = (workload, design = recommendedFor(workload)) => costOf(results[workload.name].runs[design]);
const againstFastest = (workload) => cost(workload) / lowestCost(results[workload.name].runs);

test('the advice costs at most 1.15 times the fastest design, as a geometric mean', () => {
  const product = nine.reduce((sum, workload) => sum * againstFastest(workload), 1);
  expect(nine).toHaveLength(9);
  expect(product ** (1 / 9)).toBeLessThanOrEqual(1.15);
});

test.for(nine)('on $name the advice costs at most 1.5 times the fastest design', (workload) => {
  expect(againstFastest(workload)).toBeLessThanOrEqual(1.5);
});

test('the card gives the price on just those workloads where a design was faster beyond noise', () => {
  const priced = nine.filter((workload) => planDesign(designOf(workload)).decisions.index.advice.caveats.length > 0);
  expect(priced).toEqual(nine.filter((workload) => againstFastest(workload) > NOISE_RATIO));
});

describe('with scattered updates on 20 million rows, the advice', () => {
  const large = named('scattered-20m');

  test("is at least five times as fast as Hudi's defaults", () => {
    expect(cost(large, nameOf(HUDI_DEFAULTS)) / cost(large)).toBeGreaterThanOrEqual(5);
  });

  test('costs at most twice what it does on 2 million', () => {
    expect(cost(large) / cost(named('scattered-2m'))).toBeLessThanOrEqual(2);
  });
});

test.for(nine)("on $name the chart's ratios are within a factor of 2.2 of those measured", (workload) => {
  const estimate = (design) => {
    const [tableType, index] = design.split(' ');
    return upsertCost(planDesign(designOf(workload, { tableType, index })), { tableType, index });
  };
  for (const design of Object.keys(results[workload.name].runs)) {
    const error = estimate(design) / estimate(recommendedFor(workload)) / (cost(workload, design) / cost(workload));
    expect(Math.max(error, 1 / error), design).toBeLessThanOrEqual(2.2);
  }
});
