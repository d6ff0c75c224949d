/** For local engines only, never for emitted jobs: with it, every write to a table with a secondary index throws. */
export const TIMELINE_SERVER_OFF = 'hoodie.embed.timeline.server=false';
