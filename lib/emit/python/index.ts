import { quoteName } from '../../sql/quoting';
import type { Emitter } from '../artifact';
import { lines, paragraphs } from '../comments';
import { querySettings } from '../session';
import { writerOptions } from '../settings';
import { nameList } from '../spark-sql/text';
import { pythonBlock, pythonDict, pythonString } from './text';

export const python: Emitter = (plan) => {
  if (!plan.writers.includes('spark-dataframe')) return [];
  const { location, database, name } = plan.table;
  const query = lines(`SELECT ${nameList(plan.columns.map(({ name }) => name))}`, 'FROM (', plan.query, ') AS batch');
  const text = paragraphs(
    'from pyspark.sql import SparkSession',
    lines(
      'spark = SparkSession.builder.getOrCreate()',
      ...querySettings(plan).map(({ key, value }) => `spark.conf.set(${pythonString(key)}, ${pythonString(value)})`),
    ),
    location
      ? `TABLE_PATH = ${pythonString(location)}`
      : lines(
          database !== 'default' &&
            `spark.sql(${pythonString(`CREATE DATABASE IF NOT EXISTS ${quoteName(database)}`)})`,
          `database = dict(spark.sql(${pythonString(`DESCRIBE DATABASE ${quoteName(database)}`)}).collect())`,
          `TABLE_PATH = database["Location"] + ${pythonString(`/${name.toLowerCase()}`)}`,
        ),
    `HUDI_OPTIONS = ${pythonDict(writerOptions(plan))}`,
    `QUERY = ${pythonBlock(query)}`,
    'spark.sql(QUERY).write.format("hudi").options(**HUDI_OPTIONS).mode("append").save(TABLE_PATH)',
  );
  const purpose = 'Writes one batch, which it reads from a view called source.';
  return [{ writer: 'spark-dataframe', name: 'write.py', language: 'python', purpose, text }];
};
