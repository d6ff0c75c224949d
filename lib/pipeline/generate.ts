import { planDesign } from '../advice';
import type { Plan } from '../advice/plan';
import { checkPlan } from '../checks';
import type { Design } from '../design/schema';
import { emitArtifacts } from '../emit';
import type { Artifact } from '../emit/artifact';
import type { Finding } from '../schema/findings';

export interface Generated {
  plan: Plan;
  findings: Finding[];
  artifacts: Artifact[];
}

/** From the design alone, so that a link opened with no sample gives the same bytes. */
export function generate(design: Design): Generated {
  const plan = planDesign(design);
  const findings = checkPlan(plan);
  return { plan, findings, artifacts: emitArtifacts(plan, findings) };
}
