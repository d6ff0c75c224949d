import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { fileURLToPath } from 'node:url';

let prefix: Promise<string[]> | undefined;

/**
 * The words that run a command in this process's own network namespace, where only loopback exists; none where the
 * system allows no namespace. Hudi's timeline server listens on every interface, and this keeps it off the network.
 */
export function privateNetworkPrefix(): Promise<string[]> {
  prefix ??= new Promise((resolve) => {
    const script = fileURLToPath(new URL('./hold_network.py', import.meta.url));
    const holder = spawn('unshare', ['--net', 'python3', script], { stdio: ['pipe', 'pipe', 'ignore'] });
    holder.once('error', () => resolve([]));
    holder.once('exit', () => resolve([]));
    holder.stdout.once('data', () => {
      holder.unref();
      for (const pipe of [holder.stdin, holder.stdout]) (pipe as unknown as Socket).unref();
      resolve(['nsenter', `--target=${holder.pid}`, '--net']);
    });
  });
  return prefix;
}
