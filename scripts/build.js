import { buildCli, buildPage, buildTypes } from './builds.js';

await buildCli();
await buildTypes();
await buildPage();
