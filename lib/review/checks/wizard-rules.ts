import { planDesign } from '../../advice';
import { checkPlan } from '../../checks';
import { parseDesign } from '../../design/parse';
import { hasIndex, type IndexName } from '../../hudi/indexes';
import type { Meaning } from '../../hudi/meanings';
import type { Finding } from '../../schema/findings';
import { setting, yours } from '../corrections';
import { error, info, warning } from '../findings';
import type { Spot } from '../job';
import type { JobView } from '../job-view';
import { designOf } from '../to-design';
import { eachWriter } from './check';
import { asksForLastWrite, ordersByFallback } from './merging';

/**
 * The wizard's checks that a config alone can settle, and the setting that each is about. The others rest on numbers
 * that a config does not hold, and apply once it is opened in the wizard.
 */
const ABOUT_SETTINGS: Record<string, Meaning> = {
  'column-listed-twice': 'key',
  'upsert-without-key': 'operation',
  'repeats-without-key': 'repeatPolicy',
  'no-ordering': 'key',
  'fill-nulls-without-ordering': 'payload',
  'several-ordering-fields': 'ordering',
  'index-unavailable': 'index',
  'bucket-without-key': 'index',
  'flink-append-to-buckets': 'index',
  'append-merged-in-logs': 'index',
  'consistent-hashing-refused': 'bucketEngine',
  'bucket-rules-refused': 'bucketRules',
  'uneven-bucket-count': 'buckets',
  'overwrite-on-merge-on-read': 'tableType',
};

const ABOUT_COLUMNS = `unknown-column only-partition-columns unusable-field-type floating-key timestamp-in-key
  delete-marker-case delete-marker-not-boolean invalid-column-name duplicate-column empty-struct non-text-map-key
  timestamp-ntz-too-early`.split(/\s+/);

const ROLES = ['key', 'ordering', 'partition'] as const;
const RAISE = { error, warning, info };

function applies(view: JobView, { id, place }: Finding): boolean {
  if (id === 'timestamp-ntz-too-early' && view.isFlink) return false;
  if (ABOUT_COLUMNS.includes(id)) {
    const role = ROLES.find((one) => place?.field === `sink.${one}`);
    // Hudi also takes a field of a struct, which the wizard does not.
    return view.job.columns !== undefined && !(role && view.value(role)?.includes('.'));
  }
  // A name that the release lacks altogether is reported as an invalid value.
  if (id === 'index-unavailable')
    return view.index === 'FLINK_STATE' || hasIndex(view.hudi, view.index as IndexName, 'spark');
  // Loose options that name no operation may be a service's, which merges nothing.
  if (id === 'no-ordering' && view.job.kind === 'options' && !view.own('operation')) return false;
  if (id === 'no-ordering')
    return !asksForLastWrite(view) && !ordersByFallback(view) && view.operation === 'upsert' && !view.get('ordering');
  if (id === 'upsert-without-key') return view.own('operation') !== undefined || view.own('sqlOperation') !== undefined;
  if (id === 'flink-append-to-buckets' || id === 'append-merged-in-logs') return view.operation === 'insert';
  return id in ABOUT_SETTINGS;
}

function spotOf(view: JobView, { id, place }: Finding): Spot {
  const meaning = ABOUT_SETTINGS[id] ?? ROLES.find((role) => place?.field === `sink.${role}`);
  return (meaning && view.own(meaning)) ?? view.job.definition ?? view.job.at;
}

export const wizardRules = eachWriter((view) => {
  const { design } = parseDesign(designOf([view]));
  if (!design || ROLES.some((role) => view.names(role) === undefined)) return [];
  const plan = planDesign(design);
  return checkPlan(plan)
    .filter((finding) => applies(view, finding))
    .map((finding) => {
      const { id, severity, message } = finding;
      const isLayout = id === 'uneven-bucket-count' || id === 'overwrite-on-merge-on-read';
      const fix =
        (id === 'no-ordering' && setting('Name the ordering field', view, { ordering: yours('column') })) ||
        (id === 'upsert-without-key' && setting('Name the key', view, { key: yours('column') }));
      const note = isLayout ? ' On a table that holds data, changing it means rewriting the rows.' : '';
      return RAISE[severity](id, spotOf(view, finding), message + note, fix);
    });
});
