export function median(values: number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** Both times are in milliseconds. */
export function reportRatio(what: string, ours: number, base: number, target: number): void {
  const [ratio, digits] = [ours / base, base < 100 ? 1 : 0];
  const times = `${ours.toFixed(digits)} ms / ${base.toFixed(digits)} ms`;
  console.log(
    `${what}: ${times} = ${ratio.toPrecision(3)} (target: at most ${target})${ratio > target ? ' MISSED' : ''}`,
  );
}
