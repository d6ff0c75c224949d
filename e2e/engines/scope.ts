/** `npm run test:engines` runs every release and mix; `npm test` runs a cross-section and says so. */
export const everything = process.env.TABLEWRIGHT_ENGINES === 'all';

export const scoped = <T>(crossSection: T[], rest: T[]): T[] =>
  everything ? [...crossSection, ...rest] : crossSection;
