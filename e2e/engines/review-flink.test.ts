import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startSpark, type SparkSession } from '../../cli/engine/spark-session';
import type { HudiVersion } from '../../lib/hudi/releases';
import { applyFix, review } from '../../lib/review';
import { reviewCase } from '../cases/reviews';
import { FLINK_HUDI } from './flink/jars';
import { startFlink, type FlinkSession } from './flink/session';
import { runnable, spelt } from './flink/trial';
import { CaseTrial } from './review/trial';
import { everything } from './scope';
import { startMetastore, type Metastore } from './servers/metastore';

// Only 0.14.0 has a Flink bundle, so it stands in for the release that a case names.
describe.runIf(everything)("the review's Flink cases on Hudi 0.14.0", () => {
  let flink: FlinkSession;
  let spark: SparkSession;
  let metastore: Metastore;
  beforeAll(async () => {
    metastore = await startMetastore();
    const settings = { 'spark.sql.catalogImplementation': 'hive', 'spark.hadoop.hive.metastore.uris': metastore.uri };
    [flink, spark] = await Promise.all([
      startFlink('1.17', { jars: metastore.clientJars }),
      startSpark({ spark: '3.4', hudi: FLINK_HUDI, settings }),
    ]);
  });
  afterAll(async () => {
    await Promise.all([flink?.stop(), spark?.stop()]);
    await metastore?.stop();
  });

  const trialOf = (name: string, corrected: boolean) =>
    new CaseTrial(spark, name, corrected ? (reviewCase(name).hudi as HudiVersion) : undefined);
  /** One run of the script's job, which starts with no state, and ends at its next checkpoint. */
  const run = (trial: CaseTrial, file: string, insert: string) =>
    flink.run(`${runnable(trial.file(file).text).replace("'2min'", "'1s'")}\n${insert};`);

  /** Creates the case's table through Flink's Hive catalog, with the named findings corrected, and backfills it. */
  async function backfill(corrections: string[]): Promise<string[]> {
    const trial = trialOf('flink-catalog-table-that-spark-cannot-write', false);
    const [create, insert] = corrections.reduce(
      (files, id) => applyFix(files, review(files, { hudi: FLINK_HUDI }).findings.find((one) => one.id === id)!.fix!),
      trial.files,
    );
    const site = `<configuration><property><name>hive.metastore.uris</name><value>${metastore.uri}</value></property></configuration>`;
    writeFileSync(join(flink.folder, 'hive-site.xml'), site);
    await spark.script(`DROP DATABASE IF EXISTS fleet CASCADE; CREATE DATABASE fleet LOCATION '${trial.lake}/fleet';
      CREATE VIEW fleet.device_archive AS SELECT 'd' device_id, 'f' firmware, 1L seq;`);
    await flink.run(create!.text.replace('/etc/hive/conf', flink.folder));
    return spelt((await spark.script(`RESET; ${insert!.text} SELECT device_id, seq FROM fleet.devices;`))[0]!.rows);
  }

  describe("after Flink's Hive catalog, Spark SQL", () => {
    test('fails on the key generator of the table as written', async () => {
      await expect(backfill([])).rejects.toThrow(/Partition-path field has to be non-empty/);
    });

    test("writes once the generator is named: Apache's bundles do not show the reported ordering conflict", async () => {
      expect(await backfill(['flink-catalog-key-generator'])).toEqual(['d 1']);
    });

    test('writes once both are corrected', async () => {
      expect(await backfill(['flink-catalog-key-generator', 'flink-catalog-ordering'])).toEqual(['d 1']);
    });
  });

  test.for([
    ['replaces a newer one as written', false, '10'],
    ['is ignored once corrected', true, '20'],
  ] as const)('a late row %s', async ([, corrected, litres]) => {
    const trial = trialOf('flink-payload-ignores-ordering', corrected);
    const tank = (held: number, hour: number) =>
      `INSERT INTO tank_levels /*+ OPTIONS('table.type' = 'COPY_ON_WRITE') */ VALUES ('t', ${held}, TIMESTAMP '2025-01-01 0${hour}:00:00')`;
    for (const insert of [tank(20, 2), tank(10, 1)]) await run(trial, 'tanks.sql', insert);
    expect(await trial.read('tank_levels', 'litres')).toEqual([litres]);
  });

  test.for([
    ['duplicates a stored key as written', false, ['1', '2']],
    ['updates it once corrected', true, ['2']],
  ] as const)('a start with no state %s', async ([, corrected, versions]) => {
    const trial = trialOf('flink-state-index-without-bootstrap', corrected);
    // With no room in the stored file, only the index can lead a key back to it.
    const device = (seq: number) =>
      `INSERT INTO devices /*+ OPTIONS('hoodie.parquet.small.file.limit' = '0') */ VALUES ('d', 'f', ${seq})`;
    for (const seq of [1, 2]) await run(trial, 'devices.sql', device(seq));
    expect(await trial.read('devices', 'seq')).toEqual(versions);
  });

  test('two orders of the key store one row twice', async () => {
    const trial = trialOf('spark-and-flink-order-the-key-differently', false);
    await trial.write('load.properties', 'loan_parts', "SELECT 2 part_no, 1L loan_id, 5 owed, 1L seq, 'd' opened_on");
    await run(trial, 'loan_parts.sql', "INSERT INTO loan_parts VALUES (2, 1, 4, 2, 'd')");
    expect(await trial.read('loan_parts', '_hoodie_record_key')).toEqual([
      'loan_id:1,part_no:2',
      'part_no:2,loan_id:1',
    ]);
  });

  test("the state index puts new keys outside Spark's buckets, where Spark then misses them", async () => {
    const trial = trialOf('spark-buckets-and-flink-state', false);
    const loans = (from: number, to: number, seq: number) =>
      `SELECT id loan_id, 5 owed, ${seq}L seq, 'd' opened_on FROM range(${from}, ${to})`;
    await trial.write('LoadLoans.scala', 'loans', loans(0, 50, 1));
    const added = [50, 51, 52, 53].map((id) => `(${id}, 5, 1, 'd')`);
    await run(trial, 'loans.sql', `INSERT INTO loans VALUES ${added.join(', ')}`);
    await trial.write('LoadLoans.scala', 'loans', loans(50, 54, 2), { 'hoodie.datasource.write.operation': 'upsert' });
    expect(await trial.read('loans', 'count(DISTINCT loan_id), count(*) > 54')).toEqual(['54 true']);
  });
});
