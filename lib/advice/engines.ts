import type { Engine } from '../hudi/indexes';
import type { Shape } from './plan';

export const usesFlink = ({ writers }: Shape): boolean => writers.includes('flink-sql');
export const usesSpark = ({ writers }: Shape): boolean => writers.some((writer) => writer !== 'flink-sql');

export const enginesOf = (shape: Shape): Engine[] => [
  ...(usesSpark(shape) ? (['spark'] as const) : []),
  ...(usesFlink(shape) ? (['flink'] as const) : []),
];

/** Trino reads merge-on-read without its logs. */
export const readerSkipsLogs = ({ design }: Shape): boolean => design.catalog?.readers?.includes('trino') ?? false;
