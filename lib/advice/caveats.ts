/** What the advised layout gives up, and where its evidence ends. */
import { formatNumber, plural } from '../schema/quantities';
import { bucketsAreSound, LOGGED_BUCKETS } from './bucket-saving';
import { readerSkipsLogs, usesFlink } from './engines';
import { sizeIsKnown } from './facts';
import type { Situation } from './plan';
import { MEASURED_ROWS, NOISE_RATIO } from './thresholds';
import { upsertCost } from './upsert-cost';
import type { Layout } from './upsert-work';

function whyNotBuckets(situation: Situation): string {
  if (readerSkipsLogs(situation)) return 'Trino would see only compacted files';
  return sizeIsKnown(situation.facts)
    ? 'reads would merge logs, and the bucket count cannot be changed'
    : "its bucket count cannot be changed, so it is advised only once you give the table's size";
}

function price(situation: Situation, layout: Layout): string[] {
  if (!bucketsAreSound(situation)) return [];
  const ratio = upsertCost(situation, layout) / upsertCost(situation, LOGGED_BUCKETS);
  if (ratio <= NOISE_RATIO) return [];
  return [
    `Merge-on-read with BUCKET would commit about ${formatNumber(ratio, ratio < 10 ? 1 : 0)} times as fast, but ${whyNotBuckets(situation)}.`,
  ];
}

const extrapolation = ({ projected }: Situation): string[] =>
  projected.rows > MEASURED_ROWS
    ? [`Upserts were timed on up to ${plural(MEASURED_ROWS, 'row')}, so this advice extrapolates.`]
    : [];

/** None where the measurements say nothing: they are of Spark's upserts. */
export const caveatsOf = (situation: Situation, layout: Layout): string[] =>
  situation.operation !== 'upsert' || usesFlink(situation)
    ? []
    : [...price(situation, layout), ...extrapolation(situation)];
