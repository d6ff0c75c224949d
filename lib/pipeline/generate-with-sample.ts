import { planDesign } from '../advice';
import { checkPlan, presented } from '../checks';
import type { Design } from '../design/schema';
import { emitArtifacts } from '../emit';
import type { Sample } from '../source/sample';
import type { Generated } from './generate';
import { acceptSuggestions } from './start-design';
import { studySample } from './study';

/** As `generate`, with the design's open choices suggested from the sample, and with what its rows show. */
export function generateWithSample(open: Design, sample: Sample): Generated {
  const design = acceptSuggestions(open, sample.table());
  const plan = planDesign(design);
  const findings = presented(plan, [
    ...checkPlan(plan),
    ...sample.findings,
    ...studySample(design, sample.table()).findings,
  ]);
  return { plan, findings, artifacts: emitArtifacts(plan, findings) };
}
