/** For local engines only, never for emitted jobs: with it, every write to a table with a secondary index throws. */
export const TIMELINE_SERVER_OFF = 'hoodie.embed.timeline.server=false';

/** On one core, the dozens of empty tasks that these ask for are most of a small commit's time. They change no result. */
export const SINGLE_TASK_SETTINGS = [
  'hoodie.global.index.reconcile.parallelism',
  'hoodie.global.simple.index.parallelism',
  'hoodie.metadata.index.secondary.parallelism',
  'hoodie.metadata.index.expression.parallelism',
  'hoodie.file.listing.parallelism',
  'hoodie.finalize.write.parallelism',
  'hoodie.markers.delete.parallelism',
  'hoodie.cleaner.parallelism',
].map((key) => `${key}=1`);
