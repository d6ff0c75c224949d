import type { SparkVersion } from '../../hudi/releases';
import { isSince, type SqlContext } from '../context';
import added from './spark-names.json';

/** `npm run record:sql -- names` reads the functions that each version added from Spark's own registry. */
const FIRST_VERSIONS = new Map(
  Object.entries(added).flatMap(([version, names]) => names.map((name) => [name, version as SparkVersion] as const)),
);

export const firstSparkWith = (name: string): SparkVersion | undefined => FIRST_VERSIONS.get(name);

export const sparkFunctions = (context: SqlContext): string[] =>
  [...FIRST_VERSIONS].filter(([, first]) => isSince(context, first)).map(([name]) => name);
