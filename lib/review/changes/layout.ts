import { RECORD_KEY_COLUMN } from '../../hudi/columns';
import { supports } from '../../hudi/features';
import { keyFor } from '../../hudi/meanings';
import { BUCKET_RULES_PROCEDURE } from '../../hudi/statements';
import { findColumn, isIntegral, isTimestamp } from '../../schema/types';
import { quoteString } from '../../sql/quoting';
import { recordIndexOf } from '../checks/record-index';
import { advising } from '../corrections';
import type { JobView } from '../job-view';
import { ASPECTS, differences, idOf, sameIndex, searchesAllPartitions, type AspectName } from '../layout';
import { sqlName, type Change, type Comparison, type Side } from './change';

const NEW_FOLDERS = 'Stored rows stay in their old folders, so an update would become a second row.';
const NEW_BUCKETS =
  'Hudi accepts the new value and moves nothing, so an update would go to another bucket and become a second row.';

const WHY: Record<AspectName, string> = {
  key: 'Each stored row carries its old key, so an update would not find it.',
  partition: NEW_FOLDERS,
  ordering: 'Hudi stores the ordering field, and refuses a writer that names another.',
  tableType: 'Hudi stores the type, and a writer cannot change it.',
  mergeRule: 'Hudi stores the merge rule, and a writer cannot change it.',
  keyGenerator: 'Keys or folders would be spelt in another way than those stored.',
  hiveStyle: NEW_FOLDERS,
  urlEncode: NEW_FOLDERS,
  timeOutput: NEW_FOLDERS,
  buckets: NEW_BUCKETS,
  bucketEngine: NEW_BUCKETS,
  bucketRules: NEW_BUCKETS,
  hashFields: NEW_BUCKETS,
};

const isSimple = (view: JobView): boolean => ASPECTS.bucketEngine.of(view) === 'SIMPLE';

const hasPlainFolders = ({ view, columns = [] }: Side): boolean =>
  !view.get('timeOutput') &&
  (view.names('partition') ?? [])
    .map((name) => findColumn(columns, name)?.type)
    .every((type) => type && (isIntegral(type) || type.kind === 'date'));

function rescaling(before: Side, after: Side): string {
  const { hudi } = after.view;
  const rules = (view: JobView): string => view.value('bucketRules') || `.*,${view.buckets}`;
  const call = ({ view }: Side): string =>
    `CALL ${BUCKET_RULES_PROCEDURE}(table => ${quoteString(sqlName(before))}, overwrite => ${quoteString(rules(view))}, rule => 'regex', bucket_number => ${Number(view.buckets)}, dry_run => false);`;
  const properties = [
    `${quoteString(keyFor('buckets', hudi))} = ${quoteString(after.view.buckets!)}`,
    ...(before.view.get('bucketRules') || after.view.get('bucketRules')
      ? [`${quoteString(keyFor('bucketRules', hudi))} = ${quoteString(rules(after.view))}`]
      : []),
  ];
  return [
    '-- Stop every writer first.',
    "-- The first call records today's counts. Without it the second reports success and moves no row.",
    call(before),
    call(after),
    `ALTER TABLE ${sqlName(before)} SET TBLPROPERTIES (${properties.join(', ')});`,
    '-- Give the other writers the new count, and start them again.',
  ].join('\n');
}

export const layoutChanges: Comparison = (before, after) => {
  const found = differences(before.view, after.view);
  return found.map(({ aspect, values: [was, is] }): Change => {
    const { name, meaning } = ASPECTS[aspect];
    const what = `The ${name} goes from ${was || 'none'} to ${is || 'none'}.`;
    const change: Change = {
      id: `change-${idOf(aspect)}`,
      needs: 'rewrite',
      spot: after.view.spot(meaning),
      message: `${what} ${WHY[aspect]}`,
    };
    if (aspect === 'urlEncode' && hasPlainFolders(before))
      return { ...change, needs: 'nothing', message: `${what} No date or whole number has a character to encode.` };
    const rescales =
      supports(after.view.hudi, 'partitionBucketCounts') && isSimple(before.view) && isSimple(after.view);
    if ((aspect === 'buckets' || aspect === 'bucketRules') && rescales)
      return {
        ...change,
        needs: 'procedure',
        damages: true,
        fix: advising('Rescale the buckets in Spark SQL', rescaling(before, after)),
      };
    if (aspect !== 'mergeRule') return change;
    if (![before, after].some(({ view }) => view.get('payload') ?? view.get('mergeMode')))
      return {
        ...change,
        needs: 'procedure',
        message: `${what} The two releases have different defaults, and an upgraded table keeps the rule that it stored. Name that rule in every writer.`,
      };
    return supports(after.view.hudi, 'mergeModes')
      ? change
      : {
          ...change,
          needs: 'procedure',
          message: `${what} Stop the writers and give them all the new payload together. Merge-on-read keeps the payload in hoodie.properties for its readers and its compaction, so there it needs a rewrite.`,
          ...(after.view.tableType === 'mor' && { needs: 'rewrite' }),
        };
  });
};

export const timestampKeys: Comparison = (before, after) => {
  const spelt = [...(before.view.names('key') ?? []), ...(before.view.names('partition') ?? [])];
  const mayHoldOne = spelt.some(
    (name) => !before.columns || isTimestamp(findColumn(before.columns, name)?.type ?? { kind: 'string' }),
  );
  if (before.view.isOn('timestampKeys') === after.view.isOn('timestampKeys') || !mayHoldOne || !before.view.writes)
    return [];
  const message = `${keyFor('timestampKeys', after.view.hudi)} changes how a timestamp is spelt in a key or a folder, so an update would become a second row.`;
  return [{ id: 'change-key-encoding', needs: 'rewrite', spot: after.view.spot('timestampKeys'), message }];
};

export const indexChanges: Comparison = (before, after) => {
  const [old, view] = [before.view, after.view];
  const [was, is] = [old.index, view.index];
  if (!old.writes || !view.writes || !was || !is || sameIndex(was, is)) return [];
  const what = `The index goes from ${was} to ${is}.`;
  const change = { id: 'change-index', spot: view.spot('index') };
  if (was === 'BUCKET' || is === 'BUCKET')
    return [
      {
        ...change,
        needs: 'rewrite',
        message: `${what} Buckets are a layout of the files, so the stored rows must be laid out again.`,
      },
    ];
  const widens = searchesAllPartitions(view) && !searchesAllPartitions(old) && !!view.names('partition')?.length;
  const steps = [
    'Stop every writer, and let any compaction finish.',
    widens &&
      `The new index keeps one row for each key in the whole table. This must return no row:\n   SELECT ${RECORD_KEY_COLUMN} FROM ${sqlName(before)} GROUP BY 1 HAVING count(*) > 1;`,
    !searchesAllPartitions(view) &&
      searchesAllPartitions(old) &&
      'Make sure that no row changes partition: the new index would store it twice.',
    is === 'FLINK_STATE' &&
      `Set ${keyFor('bootstrap', view.hudi, 'flink')} to true, so that the job loads the stored keys.`,
    `Give every writer ${keyFor('index', view.hudi, view.job.engine)}=${is}${recordIndexOf(view) ? ` and ${keyFor(recordIndexOf(view)!, view.hudi)}=true` : ''}.`,
    `Start one writer alone${recordIndexOf(view) ? ', whose first commit builds the record index from the whole table' : ''}, and then the others.`,
  ].filter(Boolean);
  const fix = advising('Change the index', steps.map((step, at) => `${at + 1}. ${step}`).join('\n'));
  return [
    {
      ...change,
      needs: 'procedure',
      message: `${what} The files can stay, but all writers must change together.`,
      fix,
    },
  ];
};
