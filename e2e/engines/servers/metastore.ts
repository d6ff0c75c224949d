import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { prepareLocalSpark } from '../../../cli/engine/local-spark';
import { freePorts, startJavaServer } from './server';

export interface Metastore {
  uri: string;
  /** For a client that brings no Hive of its own. */
  clientJars: string[];
  /** Sorted, as are the partitions. */
  tables(database: string): Promise<string[]>;
  partitions(database: string, table: string): Promise<string[]>;
  stop(): Promise<void>;
}

const CLIENT_JAR =
  /^(hive-(common|exec|metastore|serde|shims|storage-api)|libthrift|libfb303|guava|commons-lang-2|jdo-api|jakarta\.servlet-api)/;
/** Hive's catalog loads every built-in function, and hangs for good if one lacks a class. */
const FUNCTION_JAR =
  /^(commons-codec|joda-time|jodd-core|jackson-(core|mapper)-asl|antlr-runtime|hive-llap-common|json-1)/;

/** Starts the Hive 2.3 metastore that ships with PySpark, with its database in memory. */
export async function startMetastore(): Promise<Metastore> {
  const { sparkHome, folder } = await prepareLocalSpark({ spark: '3.5' });
  const jars = join(sparkHome, 'jars');
  const [port] = await freePorts(1);
  const properties = [
    'javax.jdo.option.ConnectionURL=jdbc:derby:memory:metastore;create=true',
    'datanucleus.schema.autoCreateAll=true',
    'hive.metastore.schema.verification=false',
    `hive.metastore.warehouse.dir=${join(folder, 'warehouse')}`,
  ];
  const program = fileURLToPath(new URL('./MetastoreServer.java', import.meta.url));
  const server = await startJavaServer(
    ['-cp', join(jars, '*'), ...properties.map((property) => `-D${property}`), program, String(port)],
    folder,
  );
  const names = async (request: string): Promise<string[]> => (await server.ask(request)).split('\t').filter(Boolean);
  return {
    uri: `thrift://127.0.0.1:${port}`,
    clientJars: (await readdir(jars))
      .filter((name) => CLIENT_JAR.test(name) || FUNCTION_JAR.test(name))
      .map((name) => join(jars, name)),
    tables: names,
    partitions: (database, table) => names(`${database} ${table}`),
    async stop() {
      await server.stop();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
