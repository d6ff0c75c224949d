import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { programOf } from './declarations.js';
import { FindingSites, type Site } from './finding-sites';
import { root } from './run.js';

/** In the page's order. A file belongs to the longest path that it starts with. */
const SECTIONS: [title: string, ...paths: string[]][] = [
  ['Reading a sample or schema', 'lib/source', 'components'],
  ['SQL', 'lib/sql'],
  ['The table and its columns', 'lib/checks', 'lib/advice'],
  ['Key, ordering and partitions', 'lib/checks/fields', 'lib/checks/partition-patterns'],
  ['Index, size and upkeep', 'lib/checks/index-type', 'lib/checks/sizing', 'lib/checks/upkeep'],
  ["The sample's rows", 'lib/checks/rows', 'lib/dry-run'],
  ['Production sources', 'lib/checks/origin'],
  ['Flink and Hudi Streamer', 'lib/checks/flink', 'lib/checks/streamer'],
  ['Reviewing existing jobs', 'lib/review'],
  ['Design files, links and commands', 'lib/design', 'lib/share', 'lib/pipeline', 'cli'],
];
const PATHS = SECTIONS.flatMap(([, ...paths]) => paths).sort((one, other) => other.length - one.length);

/** For findings whose message is put together too far away to be read off the code. */
const SUMMARIES: Record<string, string> = {
  'avro-schema-unknown': "Avro messages need a registry or the producer's schema.",
  'change-order-inexact': 'The events carry no exact log position, so two changes to one row can tie.',
  'engine-unavailable': 'Spark could not be set up or started.',
  'files-unreadable-by-spark': 'Spark cannot read the files in the way that the sample was read.',
  'invalid-field': 'A field of the design file has a value that it cannot take.',
  'sample-contradicts-answer': "The sample's rows contradict an answer about the workload.",
  'sql-date-pattern': 'Spark rejects the date pattern.',
  'sql-misplaced': 'An aggregate, window or generator stands where Spark does not allow one.',
  'sql-not-grouped': 'A column is neither grouped nor aggregated.',
  'sql-regular-expression': 'Java rejects the regular expression.',
  'sql-unknown-type': 'Spark has no such type.',
};

const INTRODUCTION = `# Findings

Every finding, by the \`id\` that scripts can match on. In a message, … stands for your own names and numbers; where the
wording depends on the case, one is shown. An id leads to the code that raises it. \`npm run docs\` writes this page.

| Severity | Means |
| --- | --- |
| error | As written, the job fails or damages the table. |
| warning | It is slow, or the harm depends on something that Tablewright cannot see. |
| info | An assumption or a consequence to know of. |
`;

export function findingSites(): Site[] {
  const files = PATHS.flatMap((path) =>
    readdirSync(join(root, path), { recursive: true, encoding: 'utf8' }).map((name) => join(root, path, name)),
  ).filter((file) => file.endsWith('.ts') && !/\.test\.ts$|fixtures/.test(file));
  const program = programOf(files);
  const sites = new FindingSites(program);
  return [...new Set(files)]
    .sort()
    .flatMap((file) => sites.in(program.getSourceFile(file)!))
    .map((site) => ({ ...site, file: relative(root, site.file).replaceAll('\\', '/') }));
}

const asCell = (text: string): string =>
  text
    .replace(/^(?=[a-z]+ [a-z])/, '… ')
    .replace(/…(\s*…)+/g, '…')
    .replace(/\s+/g, ' ')
    .replace(/[\\|*_`<[]/g, '\\$&');

function rowOf(sites: Site[]): string {
  const [{ id, file, message }] = sites.toSorted((one, other) => other.message.length - one.message.length) as [Site];
  const severities = [...new Set(sites.flatMap((site) => site.severities))].join(' or ');
  return `| [\`${id}\`](../${file}) | ${severities} | ${asCell(SUMMARIES[id] ?? message)} |`;
}

export function findingsPage(sites: Site[]): string {
  const sections = SECTIONS.map(([title, ...paths]) => {
    const own = sites.filter(({ file }) => paths.includes(PATHS.find((path) => file.startsWith(`${path}/`))!));
    const ids = [...new Set(own.map(({ id }) => id))].sort();
    const rows = ids.map((id) => rowOf(own.filter((site) => site.id === id)));
    return `## ${title}\n\n| Id | Severity | Says |\n| --- | --- | --- |\n${rows.join('\n')}\n`;
  });
  return [INTRODUCTION, ...sections].join('\n');
}
