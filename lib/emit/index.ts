import type { Plan } from '../advice/plan';
import type { Finding } from '../schema/findings';
import type { Artifact, Emitter } from './artifact';
import { decisionRecord } from './decision-record';
import { flink } from './flink';
import { withHeader } from './header';
import { indexer } from './indexer';
import { launch } from './launch';
import { plainProperties } from './properties';
import { python } from './python';
import { scala } from './scala';
import { sparkSql } from './spark-sql';
import { confirm } from './spark-sql/confirm';
import { createIndexes } from './spark-sql/create-indexes';
import { streamer } from './streamer';

/** In the order that the files are listed. */
const EMITTERS: Emitter[] = [
  sparkSql,
  python,
  scala,
  launch,
  flink,
  streamer,
  plainProperties,
  createIndexes,
  indexer,
  confirm,
];

export const emitArtifacts = (plan: Plan, findings: Finding[]): Artifact[] =>
  [...EMITTERS.flatMap((emit) => emit(plan)), decisionRecord(plan, findings)].map((draft) =>
    withHeader(draft, plan, findings),
  );
