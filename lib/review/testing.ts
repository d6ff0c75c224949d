import type { HudiVersion } from '../hudi/releases';
import { review, type ReviewFinding } from '.';

type Files = Record<string, string>;

export const filesOf = (files: Files): { name: string; text: string }[] =>
  Object.entries(files).map(([name, text]) => ({ name, text }));

export const findingsOf = (files: Files, hudi: HudiVersion = '1.2.0'): ReviewFinding[] =>
  review(filesOf(files), { hudi }).findings;

/** The errors and warnings, each as its severity and id. */
export const raisedBy = (files: Files, hudi?: HudiVersion): string[] =>
  findingsOf(files, hudi).flatMap(({ severity, id }) => (severity === 'info' ? [] : `${severity} ${id}`));
