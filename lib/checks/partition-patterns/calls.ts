import type { Plan } from '../../advice/plan';
import type { DerivedCall } from '../../sql';

/** The calls that make a column, outermost first, with their places in the SQL as the user wrote it. */
export const callsBehind = ({ derivations }: Plan, column: string): DerivedCall[] => derivations[column]?.calls ?? [];
