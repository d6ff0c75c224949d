import { SECRETS } from '../../design/origin';
import type { Kafka, ResolvedOrigin } from '../../design/origin-defaults';
import { secretFields } from '../../design/origin-secrets';
import type { Finding } from '../../schema/findings';
import type { Check } from '../check';
import { at, EVERY_KIND, hasSparkJob, originCheck, originFix } from './origin-check';

function requiredFields(origin: ResolvedOrigin): [field: string, text: string, what: string][] {
  switch (origin.kind) {
    case 'kafka':
      return [
        ['servers', origin.servers, "Kafka's bootstrap servers"],
        ['topic', origin.topic, 'the topic'],
      ];
    case 'files':
      return [['path', origin.path, 'the folder that holds the files']];
    case 'table':
      return [['name', origin.name, "the source table's name"]];
    case 'jdbc':
      return [
        ['url', origin.url, 'the JDBC URL'],
        ['table', origin.table, "the source table's name"],
      ];
  }
}

export const missingFields = originCheck(EVERY_KIND, (origin) =>
  requiredFields(origin).map(
    ([field, text, what]) =>
      !text.trim() && {
        id: 'origin-incomplete',
        severity: 'error',
        message: `The jobs need ${what}.`,
        place: at(field),
      },
  ),
);

const SECRET_HOMES: Record<string, string> = {
  url: `The jobs read ${SECRETS.jdbcUser} and ${SECRETS.jdbcPassword} from the environment.`,
  registryUrl: `The jobs can read ${SECRETS.registryUser} and ${SECRETS.registryPassword} from the environment.`,
  servers: `With SASL, the jobs read ${SECRETS.kafkaUser} and ${SECRETS.kafkaPassword} from the environment.`,
};

export const secretInOrigin: Check = ({ design: { source } }) =>
  Object.entries(source.origin ? secretFields(source.origin) : {}).map(([field, cleaned]) => ({
    id: 'secret-in-design',
    severity: 'error',
    message: `This address holds a secret, which would travel in the design file and in every link. ${SECRET_HOMES[field] ?? 'Give it to the cluster instead.'}`,
    place: at(field),
    fix: originFix('Remove the secret', { [field]: cleaned, ...(field === 'registryUrl' && { registryLogin: true }) }),
  }));

function isRecordSchema(text: string): boolean {
  try {
    return (JSON.parse(text) as { type?: unknown } | null)?.type === 'record';
  } catch {
    return false;
  }
}

function avroFault({ registryUrl, avroSchema }: Kafka): Pick<Finding, 'message' | 'place'> | null {
  if (registryUrl) {
    if (/^https?:\/\/\S+$/.test(registryUrl)) return null;
    return { message: "A registry's URL starts with http:// or https://.", place: at('registryUrl') };
  }
  if (isRecordSchema(avroSchema)) return null;
  const message = avroSchema.trim()
    ? 'This is not an Avro schema of type "record", as an .avsc file holds.'
    : "Avro can only be read with the schema that wrote it. Give the schema registry's URL, or paste the producer's schema.";
  return { message, place: at('avroSchema') };
}

export const avroSchema = originCheck(['kafka'], (origin, plan) => {
  const fault = origin.format === 'avro' && hasSparkJob(plan) && avroFault(origin);
  return fault ? [{ id: 'avro-schema-unknown', severity: 'error', ...fault }] : [];
});
