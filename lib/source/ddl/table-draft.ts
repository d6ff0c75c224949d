import type { Finding, Place } from '../../schema/findings';
import { MAX_COLUMNS } from '../../schema/limits';
import type { Column } from '../../schema/types';
import type { TableSchema } from '../choose-table';
import { tooManyColumns } from '../refusal';
import type { ColumnSyntax, TableElement } from './table-elements';
import type { TypeMapper } from './type-mapping';

/** A table as the script has declared it so far. */
export class TableDraft {
  columns: ColumnSyntax[] = [];
  primaryKey: string[] = [];
  /** A partition of another table, which stands for it. */
  isPartition = false;
  readonly findings: Finding[] = [];

  constructor(
    public name: string,
    private readonly place: Place,
  ) {}

  column(name: string | undefined): ColumnSyntax | undefined {
    const lower = name?.toLowerCase();
    return (
      this.columns.find((each) => each.name === name) ?? this.columns.find((each) => each.name.toLowerCase() === lower)
    );
  }

  add({ column, primaryKey }: TableElement): void {
    if (column && this.columns.push(column) > MAX_COLUMNS) throw tooManyColumns();
    if (primaryKey) this.primaryKey = primaryKey;
  }

  rename(from: string | undefined, to: string | undefined): void {
    const column = this.column(from);
    if (!column || to === undefined) return;
    this.primaryKey = this.primaryKey.map((name) => (this.column(name) === column ? to : name));
    column.name = to;
  }

  warn(id: string, message: string, column?: string): void {
    this.findings.push({ id, severity: 'warning', message, place: { ...this.place, ...(column && { column }) } });
  }

  toSchema(mapper: TypeMapper): TableSchema {
    const { findings } = this;
    const key = this.primaryKey.flatMap((name) => this.column(name) ?? []);
    const columns = this.columns.map((column): Column => {
      const { name, type, isComputed, nullable, comment } = column;
      if (!type) {
        const cause = isComputed ? 'is computed, so the script gives it no type' : 'has no type that can be read';
        this.warn('unknown-type', `${name} ${cause}. It is read as string; change that if it is wrong.`, name);
      }
      return {
        name,
        type: type ? mapper.map(type, name, findings) : { kind: 'string' },
        nullable: nullable && !key.includes(column),
        ...(comment && { comment }),
      };
    });
    return { name: this.name, columns, primaryKey: key.map(({ name }) => name), findings };
  }
}
