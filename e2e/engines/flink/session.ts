import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TextRow } from '../../../lib/schema/values';
import { startJavaServer } from '../servers/server';
import { flinkClassPath, type TestedFlink } from './jars';

export const FLINK_JAVA_FLAGS = [
  '-Xmx1500m',
  '-XX:+UseTransparentHugePages',
  '-XX:ReservedCodeCacheSize=256m',
  '-Dfile.encoding=UTF-8',
  ...['lang', 'net', 'util'].map((name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`),
];

export interface FlinkStream {
  /** Throws if the job has failed. */
  check(): Promise<void>;
  /** Cancels the job, and keeps no savepoint. */
  cancel(): Promise<void>;
}

export interface FlinkSession {
  /** A temporary folder that goes when the session stops. */
  folder: string;
  /** Runs a script to its end, and returns the rows of each query in it. */
  run(script: string): Promise<TextRow[][]>;
  /** Leaves the script's INSERT running. */
  start(script: string): Promise<FlinkStream>;
  /** The settings that aim another client at this cluster. */
  clientSettings(): Promise<Record<string, string>>;
  stop(): Promise<void>;
}

/** A statement ends where a line does, as it does for Flink's SQL client. */
export const statementsOf = (script: string): string[] =>
  script
    .split(/;$/m)
    .map((statement) => statement.replace(/^(\s*--.*)*/, '').trim())
    .filter(Boolean);

/** `timeZone` is the JVM's. Hudi names commits by it, so every writer of a table must have the same. */
export async function startFlink(
  flink: TestedFlink,
  { packages = [] as string[], jars = [] as string[], timeZone = 'UTC' } = {},
): Promise<FlinkSession> {
  const classPath = [...(await flinkClassPath(flink, packages)), ...jars];
  const folder = await mkdtemp(join(tmpdir(), 'tablewright-flink-'));
  const program = fileURLToPath(new URL('./FlinkRunner.java', import.meta.url));
  const flags = [
    ...FLINK_JAVA_FLAGS,
    `-Duser.timezone=${timeZone}`,
    `-Djava.io.tmpdir=${folder}`,
    '-cp',
    classPath.join(delimiter),
  ];
  const server = await startJavaServer([...flags, program], folder);

  async function ask<Result>(kind: string, script = ''): Promise<Result> {
    const request = { kind, statements: statementsOf(script) };
    const reply = JSON.parse(await server.ask(JSON.stringify(request))) as { value: Result; error?: string };
    if (reply.error) throw new Error(reply.error);
    return reply.value;
  }

  return {
    folder,
    run: (script) => ask('run', script),
    async start(script) {
      await ask('start', script);
      return { check: () => ask('check'), cancel: () => ask('cancel') };
    },
    clientSettings: () => ask('client'),
    async stop() {
      await server.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
