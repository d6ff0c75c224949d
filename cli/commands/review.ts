import { releaseNamed } from '../../lib/hudi/existing-tables';
import { HUDI_VERSIONS, type HudiVersion } from '../../lib/hudi/releases';
import { MAX_FILE_BYTES, review, type ReviewFile } from '../../lib/review';
import { decodeFile } from '../../lib/review/decode';
import { plural } from '../../lib/schema/quantities';
import { textFlag, Unreadable, unreadable, type Flags, type Run } from '../command';
import { openFiles } from '../inputs';

async function load(paths: string[]): Promise<ReviewFile[]> {
  const opened = await openFiles(paths);
  return Promise.all(
    opened.map(async ({ name, blob }, at) =>
      decodeFile(
        name === 'stdin' ? name : paths[at]!,
        new Uint8Array(await blob.slice(0, MAX_FILE_BYTES).arrayBuffer()),
      ),
    ),
  );
}

function releaseFlag(flags: Flags, name: string): HudiVersion | undefined {
  const text = textFlag(flags, name);
  const hudi = text === undefined ? undefined : releaseNamed(text);
  if (text !== undefined && !hudi)
    throw unreadable(
      'unknown-release',
      `--${name} ${text} is not a release that can be checked. They are ${HUDI_VERSIONS.join(', ')}.`,
    );
  return hudi;
}

export const run: Run = async (paths, flags) => {
  const before = textFlag(flags, 'before');
  const { readable, hudi, findings } = review(await load(paths), {
    hudi: releaseFlag(flags, 'hudi'),
    before: before === undefined ? undefined : await load([before]),
    beforeHudi: releaseFlag(flags, 'before-hudi'),
  });
  if (!readable) throw new Unreadable(findings);
  const counts = (['error', 'warning'] as const).map((severity) =>
    plural(findings.filter((finding) => finding.severity === severity).length, severity),
  );
  return {
    findings,
    json: {},
    text: `Checked ${plural(paths.length, 'file')} against Hudi ${hudi}: ${counts.join(', ')}.`,
  };
};
