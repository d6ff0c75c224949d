import type { Finding, Fix, TextFix } from '../lib/schema/findings';

export type AnyFinding = Finding<Fix | TextFix>;

export interface Outcome {
  findings: AnyFinding[];
  /** What `--json` prints beside the findings. */
  json: object;
  /** What people get on standard output. */
  text: string;
}

export type Flags = Record<string, string | boolean | undefined>;

export type Run = (operands: string[], flags: Flags) => Promise<Outcome>;

/** Input that cannot be read: exit status 2. */
export class Unreadable extends Error {
  constructor(readonly findings: AnyFinding[]) {
    super(findings[0]?.message);
  }
}

export const unreadable = (id: string, message: string): Unreadable =>
  new Unreadable([{ id, severity: 'error', message }]);

export const textFlag = (flags: Flags, name: string): string | undefined =>
  typeof flags[name] === 'string' ? flags[name] : undefined;
