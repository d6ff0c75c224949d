import { expect, test } from 'vitest';
import { review } from '..';

const create = (partitions: string) => ({
  name: 'create.sql',
  text: `CREATE CATALOG lake WITH ('type' = 'hudi', 'mode' = 'hms');
    CREATE TABLE lake.db.t (id INT PRIMARY KEY NOT ENFORCED, seq INT, city STRING) ${partitions}
    WITH ('connector' = 'hudi', 'precombine.field' = 'seq');`,
});
const backfill = { name: 'backfill.sql', text: 'INSERT INTO db.t SELECT * FROM db.archive;' };

test.for([
  ['no partitions on 0.14.0', true, '0.14.0', [create(''), backfill]],
  ['partitions', false, '0.14.0', [create('PARTITIONED BY (city)'), backfill]],
  ['a later release', false, '0.15.0', [create(''), backfill]],
  ['no Spark writer', false, '0.14.0', [create('')]],
] as const)("a table in Flink's Hive catalog with %s needs its key generator named: %s", ([, needs, hudi, files]) => {
  expect(review([...files], { hudi }).findings.some(({ id }) => id === 'flink-catalog-key-generator')).toBe(needs);
});
