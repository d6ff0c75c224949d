import type { Plan } from '../advice/plan';
import type { Finding } from '../schema/findings';
import type { Artifact, Emitter } from './artifact';
import { withHeader } from './header';
import { python } from './python';
import { sparkSql } from './spark-sql';

/** In the order that the files are listed. */
const EMITTERS: Emitter[] = [sparkSql, python];

export const emitArtifacts = (plan: Plan, findings: Finding[]): Artifact[] =>
  EMITTERS.flatMap((emit) => emit(plan)).map((draft) => withHeader(draft, plan, findings));
