/** The query as it was written. */
import type { DataType } from '../../schema/types';
import type { Value } from '../../schema/values';
import type { Span } from '../problems';

export interface Name extends Span {
  text: string;
}

export interface SortItem<Key = Syntax> {
  key: Key;
  descending: boolean;
  nullsFirst: boolean;
}

/** A bound is a count of rows from the current one: negative before it, and infinite for UNBOUNDED. */
export interface Frame {
  unit: 'rows' | 'range';
  from: number;
  to: number;
}

export interface WindowSyntax {
  partitionBy: Syntax[];
  orderBy: SortItem[];
  frame?: Frame;
}

/** Operators and CASE are calls too. */
export interface CallSyntax extends Span {
  kind: 'call';
  name: Name;
  args: Syntax[];
  distinct?: boolean;
  filter?: Syntax;
  ignoreNulls?: boolean;
  over?: WindowSyntax | Name;
}

export interface StarSyntax extends Span {
  kind: 'star';
  target: Name[];
  except: Name[];
}

export type Syntax =
  | CallSyntax
  | StarSyntax
  | (Span & { kind: 'literal'; type: DataType; value: Value })
  | (Span & { kind: 'name'; parts: Name[] })
  | (Span & { kind: 'field'; operand: Syntax; name: Name })
  | (Span & { kind: 'cast'; operand: Syntax; type: DataType; tries: boolean })
  | (Span & { kind: 'lambda'; parameters: Name[]; body: Syntax })
  | (Span & { kind: 'aliased'; operand: Syntax; alias: Name });

export interface SelectItem extends Span {
  expression: Syntax;
  /** Several only for a function that makes rows. */
  aliases: Name[];
}

export interface LateralView {
  call: CallSyntax;
  outer: boolean;
  table: Name;
  columns: Name[];
}

export interface FromSyntax {
  input: Name | Query;
  alias?: Name;
  columns: Name[];
  views: LateralView[];
}

export interface Select extends Span {
  kind: 'select';
  distinct: boolean;
  items: SelectItem[];
  from?: FromSyntax;
  where?: Syntax;
  groupBy?: Syntax[];
  having?: Syntax;
  windows: Map<string, WindowSyntax>;
}

export interface Union extends Span {
  kind: 'union';
  all: boolean;
  left: QueryBody;
  right: QueryBody;
}

export type QueryBody = Select | Union | Query;

export interface CommonTable {
  name: Name;
  columns: Name[];
  query: Query;
}

export interface Query extends Span {
  kind: 'query';
  tables: CommonTable[];
  body: QueryBody;
  orderBy: SortItem[];
  /** The keys of DISTRIBUTE BY, SORT BY and CLUSTER BY, which change no row. */
  layout: SortItem[];
  limit?: Syntax;
  offset?: Syntax;
}
