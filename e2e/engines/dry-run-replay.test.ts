import { describe, expect, test } from 'vitest';
import type { SparkSession } from '../../cli/engine/spark-session';
import { verdict } from '../../cli/engine/verdict';
import { verify } from '../../cli/engine/verify';
import { findingsText } from '../../cli/terminal';
import type { Design } from '../../lib/design/schema';
import type { HudiVersion } from '../../lib/hudi/releases';
import { designOver, inAnyOrder, tablesOf, type Batch } from '../cases/batches';
import { corrected, DESIGN_CASES } from '../cases/designs';
import { HISTORY_COLUMNS, randomHistories } from '../cases/histories';
import { EDGES, type Edge } from './dry-run-edges';
import { sharedSession, TARGETS } from './releases';
import { everything, scoped } from './scope';

type Writer = 'sql' | 'dataframe';
type Histories = [HudiVersion, Writer, 'cow' | 'mor', index: string, rule: 'event-time' | 'commit-time' | 'fill-nulls'];

const KEYS = 300;
/** Merge-on-read compacts after the fifth. */
const COMMITS = { cow: 4, mor: 6 };

/** Covers each release, table type, index, writer and merge rule, and not their cross product. */
const HISTORIES = scoped<Histories>(
  [['1.2.0', 'dataframe', 'mor', 'SIMPLE', 'event-time']],
  [
    ['1.2.0', 'sql', 'cow', 'GLOBAL_RECORD_LEVEL_INDEX', 'event-time'],
    ['1.2.1', 'sql', 'mor', 'RECORD_LEVEL_INDEX', 'event-time'],
    ['1.2.1', 'dataframe', 'cow', 'GLOBAL_BLOOM', 'commit-time'],
    ['1.1.1', 'sql', 'mor', 'BUCKET', 'fill-nulls'],
    ['1.1.1', 'dataframe', 'mor', 'GLOBAL_SIMPLE', 'event-time'],
    ['1.0.2', 'sql', 'mor', 'BUCKET', 'event-time'],
    ['1.0.2', 'dataframe', 'cow', 'BLOOM', 'commit-time'],
    ['0.15.0', 'sql', 'mor', 'RECORD_INDEX', 'event-time'],
    ['0.15.0', 'dataframe', 'cow', 'SIMPLE', 'commit-time'],
    ['0.14.0', 'sql', 'cow', 'GLOBAL_SIMPLE', 'fill-nulls'],
    ['0.14.0', 'dataframe', 'mor', 'BLOOM', 'event-time'],
  ],
);

type EdgeRun = [HudiVersion, Writer, keyof typeof EDGES];
const edges = (hudi: HudiVersion, writer: Writer, names: RegExp): EdgeRun[] =>
  (Object.keys(EDGES) as EdgeRun[2][]).filter((name) => names.test(name)).map((name) => [hudi, writer, name]);

const EDGE_RUNS = scoped(edges('1.2.0', 'dataframe', /typed/), [
  ...edges('1.2.0', 'dataframe', /^(?!typed)/),
  ...edges('1.2.0', 'sql', /append/),
  ...edges('1.0.2', 'dataframe', /in buckets|null ordering|ordered 0/),
  ...edges('0.15.0', 'dataframe', /null ordering|dropping|in buckets|ordered 0/),
]);

/** Stricter than `verify`: Hudi must end on the dry run's own rows, and not on any other that it was free to choose. */
async function expectSameRows(session: SparkSession, design: Design, batches: Batch[]) {
  const verification = await verify(session, design, tablesOf(design, batches));
  const surprises = verdict(verification).filter(({ id }) => id !== 'commit-failed-as-foreseen');
  expect(surprises, findingsText(surprises)).toEqual([]);
  return verification;
}

for (const target of TARGETS) {
  const onTarget = <Run extends [HudiVersion, ...unknown[]]>(runs: Run[]): Run[] =>
    runs.filter(([hudi]) => hudi === target.hudi);
  const writtenBy = (writer: Writer) => ({ target: { ...target, writers: [`spark-${writer}`] } });
  const cases = DESIGN_CASES.filter((each) => everything && each.rows && corrected(each).target?.hudi === target.hudi);
  if (onTarget(HISTORIES).length === 0) continue;

  describe(`Hudi ${target.hudi}`, () => {
    const session = sharedSession(target);

    test.for(onTarget(HISTORIES))(`${KEYS} random histories on %s: %s, %s, %s, %s`, async (run) => {
      const [, writer, tableType, index, rule] = run;
      const design = designOver('id string', writtenBy(writer), {
        source: { columns: HISTORY_COLUMNS },
        sink: {
          key: ['id'],
          ordering: rule === 'commit-time' ? [] : ['seq'],
          partition: ['part'],
          fillNulls: rule === 'fill-nulls',
        },
        overrides: { tableType, index, recordIndexFileGroups: 2, ...(index === 'BUCKET' && { buckets: 2 }) },
      });
      // That index mixes up the rows of a key that is in two partitions: an error, which indexes.test.ts confirms.
      const keysMove = index !== 'RECORD_LEVEL_INDEX';
      const batches = randomHistories(HISTORIES.indexOf(run) + 1, KEYS, COMMITS[tableType], keysMove);
      const { rows, errors } = await expectSameRows(session(), design, batches);
      expect(errors.filter(Boolean)).toEqual([]);
      expect(rows.length).toBeGreaterThan(KEYS / 2);
    });

    test.for(onTarget(EDGE_RUNS))('edge on %s: %s, %s', async ([, writer, name]) => {
      const { columns, patch, batches }: Edge = EDGES[name];
      await expectSameRows(session(), designOver(columns, patch, writtenBy(writer)), batches);
    });

    test.runIf(target.hudi === '1.2.0')('bytes that are not UTF-8 reach the job whole', async () => {
      const design = designOver('id int, raw binary', writtenBy('dataframe'), {
        sql: 'SELECT id, hex(raw) AS digits FROM source',
        sink: { key: [], partition: [] },
      });
      const batch = { ...tablesOf(design, [[]])[0], rows: [[1, Uint8Array.of(0x04, 0xe2)]] };
      expect((await verify(session(), design, [batch])).rows).toEqual([{ id: '1', digits: '04E2' }]);
    });

    test.for(cases)('case $name, corrected', async (each) => {
      const { rows } = await expectSameRows(session(), corrected(each), each.batches!);
      expect(inAnyOrder(rows)).toEqual(inAnyOrder(each.rows!));
    });

    const faulty = DESIGN_CASES.filter(
      ({ design, fix, batches }) => everything && fix && batches && design.target?.hudi === target.hudi,
    );
    test.for(faulty)('case $name, as written', async ({ design, batches }) => {
      const verification = await verify(session(), design, tablesOf(design, batches!));
      const refused =
        verification.errors.every(Boolean) &&
        verification.expected.findings.some(({ severity }) => severity === 'error');
      const surprises = verdict(verification).filter(
        ({ id, severity }) => severity !== 'info' && id !== 'commit-failed-as-foreseen',
      );
      // Hudi does what the dry run shows, or refuses every write of a design that has an error.
      if (!refused) expect(surprises, findingsText(surprises)).toEqual([]);
    });
  });
}
