export { readProfileResult } from './profile-result';
export { epochUnitOf, profileColumn } from './profile/profile-table';
export { readSample } from './read-sample';
export type { Progress, ReadOptions, Sample, SampleFile } from './sample';
