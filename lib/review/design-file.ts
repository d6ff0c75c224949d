import { planDesign } from '../advice';
import type { Plan } from '../advice/plan';
import type { Design } from '../design/schema';
import { createTable } from '../emit/spark-sql/create-table';
import type { ReviewFile } from './job';

export const isDesignFile = ({ text }: ReviewFile): boolean =>
  /^\s*\{/.test(text) && /"version"\s*:/.test(text) && /"source"\s*:/.test(text);

/** The plan that a design asks for. A lock would hide an edit, which is just what a comparison is to judge. */
export function wantedPlan(design: Design): Plan {
  const { existing, ...rest } = design;
  if (!existing) return planDesign(design);
  const { hudi: _, key, ordering, partition, fillNulls, ...decided } = existing;
  return planDesign({
    ...rest,
    sink: { key, ordering, partition, fillNulls, ...design.sink },
    overrides: { ...decided, ...design.overrides },
  });
}

/** A design is compared through the DDL that it gives, so that it can stand beside any config. */
export const asDdl = (name: string, plan: Plan): ReviewFile => ({ name, text: createTable(plan).text });
