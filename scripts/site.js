import { exportPage, install } from './builds.js';

const [path = '/'] = process.argv.slice(2);
if (!/^\/([\w.~-]+\/?)*$/.test(path)) {
  console.error(`"${path}" is not a path on a host. Write it as in: npm run site -- /tools/tablewright`);
  process.exit(2);
}
await install();
exportPage('site', path.replace(/\/$/, ''));
console.error(`Copy the contents of site/ to ${path} on any static host.`);
