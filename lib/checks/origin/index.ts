import type { Check } from '../check';
import { avroSchema, missingFields, secretInOrigin } from './fields';
import { kafkaColumnsElsewhere, kafkaTies, tombstones } from './kafka';
import { otherFormatThanSample, unreadableFiles } from './reading';
import { cursorColumn, originSuitsWriters, sqlReadsEverything } from './reruns';

export const ORIGIN_CHECKS: Check[] = [
  missingFields,
  secretInOrigin,
  avroSchema,
  unreadableFiles,
  otherFormatThanSample,
  cursorColumn,
  sqlReadsEverything,
  originSuitsWriters,
  kafkaTies,
  tombstones,
  kafkaColumnsElsewhere,
];
