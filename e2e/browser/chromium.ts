import type { LaunchOptions } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const onPath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

export const CHROMIUM: LaunchOptions = {
  // Without a path, Playwright uses the Chromium that it installs.
  executablePath: process.env.CHROMIUM_PATH ?? onPath,
  // Emulating a GPU costs more than the tests themselves.
  args: ['--disable-gpu', '--disable-software-rasterizer'],
};
