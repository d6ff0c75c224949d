import { advising } from '../corrections';
import { error, info, warning } from '../findings';
import type { ReviewFinding } from '../job';
import type { Table } from '../job-view';
import { byAuthority } from '../to-design';
import { severityOf, type Change, type Comparison, type Side } from './change';
import { columnChanges } from './columns';
import { indexChanges, layoutChanges, timestampKeys } from './layout';
import { releaseChanges } from './release';
import { rewriteJob } from './rewrite-job';
import { identityChanges, operationChange, settingChanges } from './settings';

const COMPARISONS: Comparison[] = [
  layoutChanges,
  timestampKeys,
  indexChanges,
  releaseChanges,
  columnChanges,
  identityChanges,
  operationChange,
  settingChanges,
];

const VERDICTS: Record<Change['needs'], string> = {
  nothing: 'Safe.',
  procedure: 'Needs a procedure.',
  rewrite: 'Needs the table rewritten.',
};

export const isChange = ({ id }: ReviewFinding): boolean => id.startsWith('change-');

function sideOf(table: Table): Side | undefined {
  const views = byAuthority(table);
  const [view] = views;
  const name = views
    .map((one) => one.job.name ?? [one.value('databaseName'), one.value('tableName')])
    .find((parts) => parts.at(-1));
  return (
    view && {
      view,
      columns: views.find(({ job }) => job.columns)?.job.columns,
      path: views.find(({ job }) => job.path)?.job.path,
      name: name?.slice(-2).filter((part) => part !== undefined) ?? ['my_table'],
    }
  );
}

function compare(before: Side, after: Side): ReviewFinding[] {
  const changes = COMPARISONS.flatMap((comparison) => comparison(before, after));
  if (changes.length === 0)
    return [info('change-none', after.view.job.at, 'Nothing that Hudi stores or reads differs.')];
  return changes.map(({ id, needs, damages, spot, message, fix }) => {
    const raise = { error, warning, info }[severityOf({ needs, damages })];
    const remedy = needs === 'rewrite' ? advising('Rewrite the table with this job', rewriteJob(before, after)) : fix;
    return raise(id, spot, `${VERDICTS[needs]} ${message}`, remedy);
  });
}

/** Sorts each difference between what runs today and what is to run. Several tables are paired by name. */
export function changesBetween(before: Table[], after: Table[]): ReviewFinding[] {
  const [olds, news] = [before, after].map((tables) => tables.flatMap((table) => sideOf(table) ?? [])) as [
    Side[],
    Side[],
  ];
  return news.flatMap((side) => {
    const old =
      olds.find(({ name }) => name.at(-1) === side.name.at(-1)) ??
      (olds.length === 1 && news.length === 1 ? olds[0] : undefined);
    if (old) return compare(old, side);
    return [
      warning(
        'change-unmatched',
        side.view.job.at,
        `The earlier files hold no table ${side.name.join('.')}, so it was compared with nothing.`,
      ),
    ];
  });
}
