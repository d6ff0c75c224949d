import { z } from 'zod';

/** Where production data comes from. */
export const originSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('table'), name: z.string() }),
]);
export type Origin = z.infer<typeof originSchema>;
