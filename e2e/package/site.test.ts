import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sirv from 'sirv';
import { expect, onTestFinished, test } from 'vitest';
import { usePage } from './use-page';

test('built for a sub-path, the page works on a plain static host', async () => {
  await promisify(execFile)('npm', ['run', 'site', '--', '/tools/tablewright']);
  const host = mkdtempSync(join(tmpdir(), 'tablewright-site-'));
  cpSync('site', join(host, 'tools/tablewright'), { recursive: true });
  const server = createServer(sirv(host));
  onTestFinished(() => (server.close(), rmSync(host, { recursive: true })));
  await once(server.listen(0, '127.0.0.1'), 'listening');

  expect(await usePage(`http://127.0.0.1:${(server.address() as AddressInfo).port}/tools/tablewright/`)).toEqual([]);
});
