import { buildCli, buildPage } from './builds.js';

await buildCli();
await buildPage();
