import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { orders } from '../cases/orders';

const project = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'tablewright-package-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// Settings that npm and the test runner pass down would make the install differ from a user's.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_registry)|NODE_ENV$|INIT_CWD$)/.test(name)),
);
const run = async (cwd: string, command: string, ...args: string[]) =>
  (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 1 << 26 })).stdout;

async function tarball(): Promise<string> {
  await run(project, 'npm', 'pack', '--pack-destination', scratch);
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz'))!,
  );
}

/** A repository of the files as they are now, committed or not, and with nothing built. */
async function gitUrl(): Promise<string> {
  const repository = join(scratch, 'repository');
  const files = (await run(project, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter((name) => name && existsSync(join(project, name))))
    cpSync(join(project, file), join(repository, file));
  await run(repository, 'git', 'init', '-q');
  await run(repository, 'git', 'add', '-A');
  await run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Test');
  return `git+${pathToFileURL(repository).href}`;
}

test.for([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
] as const)('installed from %s, it generates and serves, with no other package', async ([name, source]) => {
  const home = join(scratch, name.replaceAll(' ', '-'));
  mkdirSync(home);
  writeFileSync(join(home, 'package.json'), '{"private": true}');
  writeFileSync(join(home, 'design.json'), JSON.stringify(orders()));
  await run(home, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', await source());
  expect(readdirSync(join(home, 'node_modules')).filter((entry) => !entry.startsWith('.'))).toEqual(['tablewright']);

  const bin = join(home, 'node_modules', '.bin', 'tablewright');
  expect(JSON.parse(await run(home, bin, 'generate', 'design.json', '--json')).plan).toMatchObject({
    index: 'SIMPLE',
    key: ['id'],
  });

  const server = spawn(bin, ['serve', '--port', '0', '--json'], { cwd: home });
  try {
    const { url } = JSON.parse(String(await once(server.stdout, 'data')));
    expect(new URL(url).hostname).toBe('127.0.0.1');
    const page = await (await fetch(url)).text();
    expect(page).toContain('<title>Tablewright');
    const scripts = [...page.matchAll(/<script src="([^"]+)"/g)].map(([, path]) => new URL(path!, url));
    expect(scripts.length).toBeGreaterThan(0);
    for (const script of scripts) expect((await fetch(script)).status, script.href).toBe(200);
  } finally {
    server.kill();
  }
});
