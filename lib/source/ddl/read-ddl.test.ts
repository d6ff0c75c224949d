import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { read } from '../testing';

const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');
const typesOf = (list: string) => list.split(/;\s+/);

test('a dump by pg_dump', async () => {
  const sample = await read(fixture('postgres-dump.sql'), { table: 'orders' });
  expect(sample.tables).toEqual(['public.notes', 'public.dated_notes', 'public.events', 'shop.orders']);
  expect(sample.types).toEqual(
    typesOf(`tenant smallint NOT NULL; id bigint NOT NULL; Order Ref string NOT NULL; status string; total decimal(12,2);
      ratio decimal(38,18); weight float; score double; tags array<string>; grid array<int>; meta string; uid string;
      raw binary; paid boolean; placed timestamp NOT NULL; seen timestamp; day date; at string; wait string; key string;
      path string; doubled bigint`),
  );
  expect([sample.primaryKey, sample.columns[4]!.comment, sample.problems]).toEqual([
    ['tenant', 'id'],
    "What's owed; in euros",
    ['decimal-range'],
  ]);
  expect((await read(fixture('postgres-dump.sql'), { table: 'dated_notes' })).types).toEqual([
    'body string',
    'day date',
  ]);
});

test('a dump by mariadb-dump', async () => {
  const sample = await read(fixture('mariadb-dump.sql'), { table: 'orders' });
  expect(sample.tables).toEqual(['notes', 'orders']);
  expect(sample.types).toEqual(
    typesOf(`tenant smallint NOT NULL; id decimal(20,0) NOT NULL; qty bigint; small int; medium int; flag tinyint;
      key string NOT NULL; we\`ird string; status string; total decimal(12,2); huge string; f float; d double; bits binary;
      one boolean; placed timestamp NOT NULL; changed timestamp; day date; at string; y smallint; doc string; raw binary;
      spot binary; doubled bigint`),
  );
  expect([sample.primaryKey, sample.columns[6]!.comment, sample.problems]).toEqual([
    ['id', 'tenant'],
    "it's the key, (really)",
    ['decimal-range'],
  ]);
});

test.each([
  [
    'SQL Server',
    `SET ANSI_NULLS ON\nGO\nCREATE TABLE [dbo].[Orders]([Id] [int] IDENTITY(1,1), [Note] [nvarchar](max) NULL, [Small] [tinyint], [F] [float],
       [Version] [timestamp], [Paid] [bit], [Cost] [money], INDEX ix NONCLUSTERED ([F])) ON [PRIMARY]
     ALTER TABLE [dbo].[Orders] WITH CHECK ADD CONSTRAINT [PK] PRIMARY KEY CLUSTERED ([Id] ASC) WITH (PAD_INDEX = OFF)\nGO
     CREATE PROC p AS BEGIN SELECT 1; CREATE TABLE inner_one (a int); END\nGO
     EXEC sys.sp_addextendedproperty @name=N'MS_Description', @value=N'The key', @level0type=N'SCHEMA', @level0name=N'dbo',
       @level1type=N'TABLE', @level1name=N'Orders', @level2type=N'COLUMN', @level2name=N'Id'\nGO`,
    'Id int NOT NULL; Note string; Small smallint; F double; Version binary; Paid boolean; Cost decimal(19,4)',
    ['Id'],
  ],
  [
    'Oracle',
    `CREATE TABLE "APP"."T" ("ID" NUMBER(19,0), "N" NUMBER(*,0), "R" NUMBER(5,-2), "D" DATE, "S" VARCHAR2(20 BYTE) DEFAULT 'a\\',
       "AT" TIMESTAMP (6) WITH LOCAL TIME ZONE, "I" INTERVAL DAY (2) TO SECOND (6), "F" FLOAT(126)) PCTFREE 10;
     ALTER TABLE "APP"."T" MODIFY ("D" NOT NULL ENABLE);
     ALTER TABLE "APP"."T" ADD CONSTRAINT "PK" PRIMARY KEY ("ID") USING INDEX PCTFREE 10 ENABLE;
     COMMENT ON COLUMN "APP"."T"."ID" IS 'The key';
     CREATE OR REPLACE EDITIONABLE TRIGGER g BEFORE INSERT ON t BEGIN NULL; END;\n/`,
    'ID decimal(19,0) NOT NULL; N decimal(38,0); R decimal(7,0); D timestamp NOT NULL; S string; AT timestamp; I string; F double',
    ['ID'],
  ],
  [
    'Hive',
    "CREATE EXTERNAL TABLE `d.h`(`id` bigint COMMENT 'The key', key string, m map<string,array<struct<a:int,`b c`:decimal(5,2)>>>, u uniontype<int,string>)\n" +
      "PARTITIONED BY (`dt` string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\;' STORED AS TEXTFILE",
    'id bigint; key string; m map<string,array<struct<a:int,`b c`:decimal(5,2)>>>; u struct<member0:int,member1:string>; dt string',
    [],
  ],
  [
    'Spark',
    'CREATE OR REPLACE TABLE c.d.t (id LONG NOT NULL COMMENT "The key", f FLOAT, d DECIMAL, at TIMESTAMP_NTZ) USING iceberg PARTITIONED BY (days(at), f)',
    'id bigint NOT NULL; f float; d decimal(10,0); at timestamp_ntz',
    [],
  ],
  [
    'Flink',
    `CREATE TEMPORARY TABLE f (id BIGINT COMMENT 'The key', r ROW<a INT NOT NULL, b STRING ARRAY>, m MULTISET<INT>, b BYTES,
       ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', WATERMARK FOR ts AS ts - INTERVAL '5' SECOND, PRIMARY KEY (id) NOT ENFORCED
     ) WITH ('connector' = 'kafka')`,
    'id bigint NOT NULL; r struct<a:int,b:array<string>>; m map<int,int>; b binary; ts timestamp',
    ['id'],
  ],
  [
    'migrations',
    `CREATE TABLE t (old int, gone int, key varchar(9), KEY date (gone)) ENGINE=InnoDB;
     ALTER TABLE t ADD PRIMARY KEY (old), DROP COLUMN gone, ADD COLUMN n real, ADD KEY by_n (n);
     ALTER TABLE t CHANGE old id int unsigned NOT NULL COMMENT 'The key', AUTO_INCREMENT=5;`,
    'id bigint NOT NULL; key string; n double',
    ['id'],
  ],
])('%s', async (_, script, types, primaryKey) => {
  const sample = await read(script);
  expect([sample.types, sample.primaryKey, sample.problems]).toEqual([typesOf(types), primaryKey, []]);
  expect([sample.tables.length, sample.columns[0]!.comment]).toEqual([1, 'The key']);
});

test('an unknown type and a cut script are warnings, and a missing table is a refusal', async () => {
  expect(await read('CREATE TABLE t (a shape, b int')).toMatchObject({
    types: ['a string', 'b int'],
    problems: ['table-incomplete@1', 'unknown-type'],
  });
  expect(await read('CREATE TABLE t (a int)', { table: 'u' })).toMatchObject({
    readable: false,
    problems: ['table-not-found'],
  });
});

test.each([
  [
    'postgres-dump.sql',
    `COPY public.notes (body) FROM stdin;\n${"it's CREATE TABLE no (a int);\n".repeat(80_000)}\\.\n`,
  ],
  [
    'mariadb-dump.sql',
    `INSERT INTO notes VALUES ${"('a\\'); CREATE TABLE no (a int);'),".repeat(20_000)}('');\n`.repeat(4),
  ],
])('megabytes of rows in %s are passed over', async (name, rows) => {
  const { tables } = await read(`${fixture(name)}${rows}CREATE TABLE last (a int);`);
  expect(tables).toEqual([...(await read(fixture(name))).tables, 'last']);
});
