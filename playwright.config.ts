import { defineConfig } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PORT = Number(process.env.TABLEWRIGHT_TEST_PORT ?? 4318);
const baseURL = `http://127.0.0.1:${PORT}`;

const chromiumOnPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

export default defineConfig({
  testDir: 'e2e/browser',
  reporter: 'list',
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  use: {
    baseURL,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    // Without a path, Playwright uses the Chromium that it installs.
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH ?? chromiumOnPath,
      // Emulating a GPU costs more than the tests themselves.
      args: ['--disable-gpu', '--disable-software-rasterizer'],
    },
    contextOptions: { reducedMotion: 'reduce' },
  },
  webServer: {
    command: `npm run build && node dist/cli.js serve --port ${PORT}`,
    url: baseURL,
    timeout: 600_000,
  },
});
