export { analyzeSql, type SqlAnalysis } from './analyze';
export { completionsAt, type Completion } from './completions';
export { isAnsi, SOURCE_VIEW, type SqlContext } from './context';
export type { Derivation, Derivations, DerivedArgument, DerivedCall } from './derivations';
export { applyEdits, type Span, type TextEdit } from './problems';
export { quoteName, quoteString } from './quoting';
export * from './recipes';
export { runSql, type SqlResult } from './run';
