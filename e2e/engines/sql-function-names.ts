import { rm } from 'node:fs/promises';
import { runTool } from '../../cli/engine/downloads';
import { prepareLocalSpark } from '../../cli/engine/local-spark';
import type { SparkVersion } from '../../lib/hudi/releases';

/** Reads the registry with no session, because Spark 3.2 cannot start one on Java 17. */
const LIST_FUNCTIONS = `
import glob, os, sys
from py4j.java_gateway import JavaGateway

jars = os.pathsep.join(glob.glob(os.path.join(sys.argv[1], "jars", "*.jar")))
gateway = JavaGateway.launch_gateway(classpath=jars, die_on_exit=True)
print(gateway.jvm.org.apache.spark.sql.catalyst.analysis.FunctionRegistry.expressions().keys().mkString(" "))
`;

/** The names of a Spark version's built-in functions, operators aside. */
export async function sparkFunctionNames(spark: SparkVersion): Promise<string[]> {
  const local = await prepareLocalSpark({ spark });
  try {
    const [command, ...args] = local.python;
    const printed = await runTool(command!, [...args, '-c', LIST_FUNCTIONS, local.sparkHome]);
    return printed
      .split(/\s+/)
      .filter((name) => /^\w+$/.test(name))
      .sort();
  } finally {
    await rm(local.folder, { recursive: true, force: true });
  }
}
