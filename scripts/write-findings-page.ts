import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { findingSites, findingsPage } from './findings-page';
import { root } from './run.js';

const filepath = join(root, 'docs', 'findings.md');
await writeFile(filepath, await format(findingsPage(findingSites()), { ...(await resolveConfig(filepath)), filepath }));
