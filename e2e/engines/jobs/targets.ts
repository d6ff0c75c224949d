import { HUDI_1_2, TARGETS } from '../releases';
import { everything } from '../scope';

/** The jobs' cross-section is one release. */
export const JOB_TARGETS = everything ? TARGETS : [HUDI_1_2];
