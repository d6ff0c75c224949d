import type { Check } from '../check';
import { instantAsPartition } from './instants';
import { partitionTimePatterns } from './time-patterns';

/** How a partition value is derived. These need no rows. */
export const partitionPatternChecks: Check[] = [partitionTimePatterns, instantAsPartition];
