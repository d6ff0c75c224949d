export { describeReading, ENVELOPE_NAMES, SEPARATOR_NAMES } from './describe';
export { formatLabel } from './formats';
export { DEFAULT_MAX_ROWS } from './limits';
export { epochUnitOf, profileColumn, profileTable } from './profile/profile-table';
export { readSample } from './read-sample';
export type { ColumnProfile, EpochUnit, Progress, ReadOptions, Sample, SampleFile } from './sample';
export { readProfileResult, type ProfileResult } from './profile-result';
