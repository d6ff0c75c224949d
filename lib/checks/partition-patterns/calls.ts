import type { Plan } from '../../advice/plan';
import { sqlOf } from '../../design/query';
import { sqlContextOf } from '../../design/sql-context';
import { analyzeSql } from '../../sql';
import type { DerivedCall } from '../../sql/derivations';

/** The calls that make a column, outermost first, with their places in the SQL as the user wrote it. */
export const callsBehind = ({ design }: Plan, column: string): DerivedCall[] =>
  design.sql ? (analyzeSql(sqlOf(design), sqlContextOf(design)).derivations[column]?.calls ?? []) : [];
