import { columnComment, ddlType } from '../../emit/spark-sql/text';
import { guardsMissingFields } from '../../hudi/existing-tables';
import { keyFor } from '../../hudi/meanings';
import { printType } from '../../schema/type-text';
import { findColumn, isIntegral, isNumeric, type Column, type DataType } from '../../schema/types';
import { quoteName } from '../../sql/quoting';
import { advising } from '../corrections';
import type { Spot } from '../job';
import { sqlName, type Change, type Comparison, type Side } from './change';

/** A column that goes, where one of its type comes in the same place, is taken to be renamed. New name → old. */
export function renames(before: Column[], after: Column[]): Map<Column, Column> {
  const gone = before.filter(({ name }) => !findColumn(after, name));
  const come = after.filter(({ name }) => !findColumn(before, name));
  return new Map(
    come.flatMap((column) => {
      const old = before[after.indexOf(column)];
      return old && gone.includes(old) && printType(old.type) === printType(column.type) ? [[column, old]] : [];
    }),
  );
}

const stored = (type: DataType): string => printType(type).replace(/^(tiny|small)int$/, 'int');

/** What it takes to go from one scalar type to another with every value kept. */
function retyping(from: DataType, to: DataType): Change['needs'] {
  if (/^(int>bigint|int>double|float>double)$/.test(`${stored(from)}>${stored(to)}`)) return 'nothing';
  if (to.kind === 'string' && isNumeric(from)) return 'procedure';
  if (to.kind !== 'decimal') return 'rewrite';
  const { precision, scale } =
    from.kind === 'decimal' ? from : { precision: from.kind === 'bigint' ? 20 : 10, scale: 0 };
  const fits =
    (from.kind === 'decimal' || isIntegral(from)) && to.scale >= scale && to.precision - to.scale >= precision - scale;
  return fits ? 'procedure' : 'rewrite';
}

class ColumnDiff {
  constructor(
    private readonly before: Side,
    private readonly after: Side,
  ) {}

  fields(before: Column[], after: Column[], parent: string[]): Change[] {
    const renamed = renames(before, after);
    const dropped = before.filter((old) => !findColumn(after, old.name) && ![...renamed.values()].includes(old));
    return [
      ...after.flatMap((column): Change[] => {
        const [path, was, old] = [[...parent, column.name], renamed.get(column), findColumn(before, column.name)];
        if (was) return [this.renamed([...parent, was.name], path)];
        return old ? this.types(old.type, column.type, path) : [this.added(column, path)];
      }),
      ...dropped.map(({ name }) => this.dropped([...parent, name])),
    ];
  }

  private types(from: DataType, to: DataType, path: string[]): Change[] {
    if (from.kind === 'struct' && to.kind === 'struct') return this.fields(from.fields, to.fields, path);
    if (from.kind === 'array' && to.kind === 'array') return this.types(from.element, to.element, [...path, 'element']);
    if (from.kind === 'map' && to.kind === 'map' && stored(from.key) === stored(to.key))
      return this.types(from.value, to.value, [...path, 'value']);
    if (printType(from) === printType(to)) return [];
    const what = `${path.join('.')} goes from ${printType(from)} to ${printType(to)}.`;
    const change = { id: 'change-column-retyped', spot: this.spotOf(path) };
    if (stored(from) === stored(to))
      return [{ ...change, needs: 'nothing', message: `${what} Hudi stores both as int.` }];
    const needs = retyping(from, to);
    if (needs === 'rewrite')
      return [{ ...change, needs, message: `${what} Hudi cannot read the stored values as that type with none lost.` }];
    const alter = this.alter(`ALTER COLUMN ${dotted(path)} TYPE ${ddlType(to)}`, 'evolves');
    const message = `${what} Every stored value fits. ${this.evolves}`;
    return [this.unlessInRole(path, what, { ...change, needs, message, fix: alter })];
  }

  private added(column: Column, path: string[]): Change {
    const clause = `ADD COLUMNS (${dotted(path)} ${ddlType(column.type)}${columnComment(column.comment)})`;
    const isRequired = !column.nullable && path.length === 1;
    return {
      id: 'change-column-added',
      needs: isRequired ? 'procedure' : 'nothing',
      spot: this.spotOf(path),
      message: `${path.join('.')} is added, and is null in the stored rows${isRequired ? ', so it cannot be NOT NULL: add it as nullable, and then fill it' : ''}. Every writer must send it from then on.`,
      fix: this.alter(clause, path.length > 1 ? 'evolves' : 'plain'),
    };
  }

  private renamed(from: string[], to: string[]): Change {
    const what = `${from.join('.')} seems to be renamed ${to.at(-1)}, which has its place and type.`;
    return this.unlessInRole(from, what, {
      id: 'change-column-renamed',
      needs: 'procedure',
      spot: this.spotOf(to),
      message: `${what} Rename it in the table before any job writes the new name. ${this.evolves} A reader without it can see nulls in the stored rows. If they are two columns, drop one and add the other.`,
      fix: this.alter(`RENAME COLUMN ${dotted(from)} TO ${quoteName(to.at(-1)!)}`, 'removes'),
    });
  }

  private dropped(path: string[]): Change {
    const what = `${path.join('.')} is dropped.`;
    return this.unlessInRole(path, what, {
      id: 'change-column-dropped',
      needs: 'procedure',
      spot: this.spotOf(path),
      message: `${what} Drop it from the table before any job leaves it out. Its values can no longer be read. ${this.evolves}`,
      fix: this.alter(`DROP COLUMN ${dotted(path)}`, 'removes'),
    });
  }

  private get evolves(): string {
    return `After the ALTER TABLE, give every writer and reader ${keyFor('schemaOnRead', this.after.view.hudi)}=true.`;
  }

  private unlessInRole([name]: string[], what: string, change: Change): Change {
    const role = (['key', 'ordering', 'partition'] as const).find((one) =>
      this.before.view.names(one)?.some((field) => field.toLowerCase() === name!.toLowerCase()),
    );
    return role
      ? { ...change, needs: 'rewrite', message: `${what} Hudi alters no ${role} column.`, fix: undefined }
      : change;
  }

  private alter(clause: string, how: 'plain' | 'evolves' | 'removes'): Change['fix'] {
    const { hudi } = this.after.view;
    const switches = [
      ...(how === 'plain' ? [] : [keyFor('schemaOnRead', hudi)]),
      ...(how === 'removes' && guardsMissingFields(hudi) ? [keyFor('allowsColumnDrop', hudi)] : []),
    ];
    const lines = [...switches.map((key) => `SET ${key}=true;`), `ALTER TABLE ${sqlName(this.before)} ${clause};`];
    return advising('Run in Spark SQL', lines.join('\n'));
  }

  /** The column's own line, where the definition has it. */
  private spotOf([name]: string[]): Spot {
    const table = this.after.view.job.definition ?? this.after.view.job.at;
    const words = [...table.file.text.slice(table.end).matchAll(/[\p{L}\d_]+/gu)];
    const at = words.find(([word]) => word === name)?.index;
    return at === undefined ? table : { file: table.file, start: table.end + at, end: table.end + at + name!.length };
  }
}

const dotted = (path: string[]): string => path.map(quoteName).join('.');

export const columnChanges: Comparison = (before, after) => {
  if (!before.columns || !after.columns) return [];
  const [was, is] = [before.columns, after.columns];
  const changes = new ColumnDiff(before, after).fields(was, is, []);
  const partition = [before, after].flatMap(({ view }) => view.names('partition') ?? []);
  const order = (columns: Column[], others: Column[]): string[] =>
    columns
      .map(({ name }) => name.toLowerCase())
      .filter((name) => findColumn(others, name) && !partition.some((one) => one.toLowerCase() === name));
  // ADD COLUMNS puts a column after the others.
  const renamed = renames(was, is);
  const asAltered = is.map((column) => renamed.get(column) ?? column);
  const kept = order(was, asAltered);
  if (order(asAltered, asAltered).slice(0, kept.length).join() === kept.join()) return changes;
  const message =
    'The columns are listed in another order than the table will have, which keeps its own and puts new ones after them. An INSERT that goes by position must name its columns.';
  return [
    ...changes,
    { id: 'change-column-order', needs: 'procedure', spot: after.view.job.definition ?? after.view.job.at, message },
  ];
};
