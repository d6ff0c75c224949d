import type { Plan } from '../../advice/plan';
import { SECRETS } from '../../design/origin';
import type { ResolvedOrigin } from '../../design/origin-defaults';
import { flinkBundle } from '../../hudi/releases';
import { listed } from '../../schema/quantities';
import type { Draft } from '../artifact';
import { comment, lines, paragraphs } from '../comments';
import { cloudBundles } from '../session';
import { connectorJars } from './connectors';
import { placeholder } from './text';

const IN_JAAS_LINE: string[] = [SECRETS.kafkaUser, SECRETS.kafkaPassword];

const FILL = lines(
  '# Flink SQL cannot read the environment, so secrets are filled into a private copy of the script.',
  'fill() {',
  "  local value=${!1?is not set} placeholder='${'$1'}' quote=\"'\" double='\"' slash='\\'",
  '  if [[ ${2:-} == jaas ]]; then',
  '    value=${value//"$slash"/"$slash$slash"}',
  '    value=${value//"$double"/"$slash$double"}',
  '  fi',
  '  value=${value//"$quote"/"$quote$quote"}',
  '  text=${text//"$placeholder"/"$value"}',
  '}',
);

const secretsStep = (secrets: string[]): string =>
  lines(
    FILL,
    'text=$(<"$script")',
    ...secrets.map((name) => `fill ${name}${IN_JAAS_LINE.includes(name) ? ' jaas' : ''}`),
    'script=$(mktemp)',
    `trap 'rm -f "$script"' EXIT`,
    `printf '%s\\n' "$text" >"$script"`,
  );

/** `script` is the text of flink.sql, whose placeholders say which secrets are needed. */
export function launchScript(plan: Plan, origin: ResolvedOrigin | null, script: string): Draft {
  const secrets = Object.values(SECRETS).filter((name) => script.includes(placeholder(name)));
  const jars = [
    flinkBundle(plan.hudi, plan.flink),
    ...cloudBundles(plan),
    ...(origin && origin.kind !== 'table' ? connectorJars(origin) : []),
    ...(plan.catalog ? ["Hive's client jars"] : []),
  ];
  const shown = secrets.length > 0 ? '!/password|username|user-info/ { print }' : '{ print }';
  const text = paragraphs(
    comment('#', `Put ${listed(jars)} in Flink's lib folder, on every node.`),
    lines(
      'set -euo pipefail',
      'script=${1:-$(dirname "$0")/flink.sql}',
      'export HADOOP_CLASSPATH=${HADOOP_CLASSPATH:-$(hadoop classpath)}',
    ),
    secrets.length > 0 && secretsStep(secrets),
    lines(
      comment(
        '#',
        `The client can end with status 0 after an error${secrets.length > 0 ? ', and it echoes every line, secrets too' : ''}.`,
      ),
      `"\${FLINK_HOME:?}/bin/sql-client.sh" -f "$script" | awk '${shown} /\\[ERROR\\]/ { failed = 1 } END { exit failed }'`,
    ),
  );
  return {
    writer: 'flink-sql',
    name: 'run-flink.sh',
    language: 'shell',
    purpose: 'Submits flink.sql, or the script that its argument names.',
    text,
  };
}
