import type { SqlContext } from '../sql';
import { sourceColumnsOf, sparkOf, timeZoneOf } from './query';
import type { Design } from './schema';

export const sqlContextOf = (design: Design): SqlContext => ({
  columns: sourceColumnsOf(design),
  spark: sparkOf(design),
  timeZone: timeZoneOf(design),
  udfs: design.declared?.udfs ?? [],
});
