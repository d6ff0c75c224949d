import { buildCli, buildPage, install } from './builds.js';

await install();
await buildCli();
if (process.argv[2] === 'serve') await buildPage();

// npm runs scripts in the project's root, but the user's paths start where they typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
await import(new URL('../dist/cli.js', import.meta.url).href);
