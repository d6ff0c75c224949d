import { z } from 'zod';

/** How the sample was read, so that a job can read production files the same way. */
export const readingSchema = z.strictObject({
  format: z.string(),
});
export type Reading = z.infer<typeof readingSchema>;
