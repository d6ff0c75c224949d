import runs from './engine-runs.json';
import { releaseOf, type HudiVersion } from './releases';

/** run: the emitted text wrote a real table. planned: the engine accepted the SQL, with no Hudi bundle to write with. */
export type RunLevel = 'run' | 'planned';

export interface RunStatus {
  level: RunLevel | 'not-run';
  text: string;
}

/** By writer and release. The engine tests write this file. */
const RECORDED = runs as Record<string, Partial<Record<HudiVersion, RunLevel>>>;

export function runStatus(writer: string, hudi: HudiVersion): RunStatus {
  const recorded = RECORDED[writer] ?? {};
  const { testedAs } = releaseOf(hudi);
  if (recorded[hudi] === 'run') return { level: 'run', text: `This writer has been run on Hudi ${hudi}.` };
  if (recorded[hudi] === 'planned') {
    return {
      level: 'planned',
      text: `Not run on Hudi ${hudi}: Flink has planned this SQL, with no Hudi bundle to write with.`,
    };
  }
  const nearest = recorded[testedAs] === 'run' ? ` It has been run on ${testedAs}, whose config keys it uses.` : '';
  return { level: 'not-run', text: `This writer has not been run on Hudi ${hudi}.${nearest}` };
}
