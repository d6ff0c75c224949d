export interface Scale {
  /** Where a value lies along the axis, from 0 to 1. */
  share: (value: number) => number;
  ticks: number[];
  text: (value: number) => string;
}

const MOST_TICKS = 5;

export function linearScale(most: number, step: number, text: Scale['text']): Scale {
  const stride = step * Math.ceil(most / step / MOST_TICKS);
  const ticks = Array.from({ length: Math.floor(most / stride) + 1 }, (_, at) => at * stride);
  return { share: (value) => value / most, ticks, text };
}

/** Ticks fall on powers of the base. */
export function logScale(values: number[], base: number, text: Scale['text']): Scale {
  const power = (value: number): number => Math.log(value) / Math.log(base);
  const [least, most] = [power(Math.min(...values)), power(Math.max(...values))];
  const span = Math.max(most - least, 1);
  const stride = Math.ceil(span / MOST_TICKS);
  const first = Math.ceil(least / stride - 1e-9) * stride;
  const count = Math.floor((least + span - first) / stride + 1e-9) + 1;
  const ticks = Array.from({ length: count }, (_, at) => base ** (first + at * stride));
  return { share: (value) => (power(value) - least) / span, ticks, text };
}

/** Moves labels apart until none overlaps, keeping their order and staying above `bottom`. */
export function spreadLabels(heights: number[], gap: number, bottom: number): number[] {
  const order = heights.map((_, at) => at).sort((one, other) => heights[one]! - heights[other]!);
  const spread = [...heights];
  order.forEach((at, rank) => {
    const belowPrevious = rank === 0 ? -Infinity : spread[order[rank - 1]!]! + gap;
    spread[at] = Math.min(Math.max(heights[at]!, belowPrevious), bottom - (order.length - 1 - rank) * gap);
  });
  return spread;
}
