import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, mavenJar, printProgress, runTool } from '../../../cli/engine/downloads';
import { flinkBundle } from '../../../lib/hudi/releases';

/** The Flink releases that the tests run. Only the first has a Hudi bundle to write with. */
export type TestedFlink = '1.17' | '1.20';

export const FLINK_PATCH_VERSIONS: Record<TestedFlink, string> = { '1.17': '1.17.2', '1.20': '1.20.1' };
export const FLINK_HUDI = '0.14.0';

const HADOOP = [
  'org.apache.hadoop:hadoop-client-api:3.3.4',
  'org.apache.hadoop:hadoop-client-runtime:3.3.4',
  'commons-logging:commons-logging:1.1.3',
];

/** Flink's own lib and opt folders, which PyPI has as a package of their own. */
export function flinkHome(flink: TestedFlink): Promise<string> {
  const version = FLINK_PATCH_VERSIONS[flink];
  return cached(`flink-${version}`, async (scratch) => {
    printProgress(`Installing Flink ${version} (once, about 230 MB)`);
    await runTool('python3', ['-m', 'venv', join(scratch, 'venv')]);
    const install = ['install', '-q', '--no-deps', '--use-pep517', '--target', join(scratch, 'packages')];
    await runTool(join(scratch, 'venv', 'bin', 'python'), [
      '-m',
      'pip',
      ...install,
      `apache-flink-libraries==${version}`,
    ]);
    return join(scratch, 'packages', 'pyflink');
  });
}

export const flinkHudiJar = (): Promise<string> => mavenJar(flinkBundle(FLINK_HUDI, '1.17'));

/** Flink, with Hudi and Hadoop where there is a bundle, and more jars by their Maven coordinates. */
export async function flinkClassPath(flink: TestedFlink, packages: string[] = []): Promise<string[]> {
  const lib = join(await flinkHome(flink), 'lib');
  const jars = (await readdir(lib)).sort().map((name) => join(lib, name));
  if (flink === '1.17') jars.push(await flinkHudiJar());
  for (const jar of flink === '1.17' ? [...HADOOP, ...packages] : packages) jars.push(await mavenJar(jar));
  return jars;
}
