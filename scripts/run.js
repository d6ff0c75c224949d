import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** @type {(command: string) => boolean} */
const needsShell = (command) => process.platform === 'win32' && command === 'npm';

/**
 * Runs a command in the project's root. Its output goes to standard error, which keeps a piped `npm run cli` clean.
 * @param {string} command
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {void}
 */
export function runOrExit(command, args, env = process.env) {
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    env,
    stdio: ['ignore', 2, 2],
    shell: needsShell(command),
  });
  if (error) console.error(`Cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {boolean}
 */
export const succeeds = (command, args) =>
  spawnSync(command, args, { cwd: root, stdio: 'ignore', shell: needsShell(command) }).status === 0;
