import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findingSites } from '../../scripts/findings-page';

const sites = findingSites();
const distinct = (ids: string[]) => [...new Set(ids)].sort();

test('docs/findings.md lists exactly the findings that the code raises ("npm run docs" writes it)', () => {
  const listed = [...readFileSync('docs/findings.md', 'utf8').matchAll(/^\| \[`([a-z0-9-]+)`\]/gm)];
  expect(distinct(listed.map(([, id]) => id!))).toEqual(distinct(sites.map(({ id }) => id)));
});

test.for([
  ['a field', 'mixed-formats', 'warning', 'A sample has one format'],
  ["a helper's argument", 'damaged-link', 'error', 'This link is damaged'],
  ['a thrown refusal', 'too-many-columns', 'error', 'The input has more than … columns'],
  ['a tuple', 'truncate-ignored', 'warning', 'The old rows stay'],
] as const)('an id in %s is found, with its severity and message', ([, id, severity, says]) => {
  expect(sites).toContainEqual(
    expect.objectContaining({ id, severities: [severity], message: expect.stringContaining(says) }),
  );
});

test.for([
  ['writers-share-no-lock', ['warning', 'info']],
  ['twelve-hour-partition', ['warning']],
  ['change-column-added', ['warning', 'info']],
  ['change-key-encoding', ['error']],
  ['change-name', ['warning']],
] as const)('%s, whose severity is decided away from its id, is listed as %j', ([id, severities]) => {
  expect(sites.find((site) => site.id === id)!.severities).toEqual(severities);
});

test('every finding has a severity', () => {
  expect(sites.filter(({ severities }) => severities.length === 0).map(({ id }) => id)).toEqual([]);
});
