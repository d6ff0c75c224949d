import { isMissing } from '../infer/text-reading';

/** Null in any column, as databases and Spark write it. */
export const NULL_SPELLINGS = ['NULL', 'null', '\\N'];

const NUMBER_OR_TIME = /^[-+]?[.,]?\d[\d .,:/'TZ+-]*(?:[eE][-+]?\d+| ?[AP]M| UTC)?$/;
const SPELLED_DATE = /^(?:\d\d?[ /-][A-Z][a-z]{2,8}[ /-]|[A-Z][a-z]{2,8} \d\d?,? )\d{2,4}\b/i;
const UUID_OR_EMAIL = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\w.+-]+@[\w-]+\.[\w.-]+)$/i;

/** Whether a cell looks like data rather than a column's name. */
export const isValueLike = (cell: string): boolean =>
  NUMBER_OR_TIME.test(cell) || /^(?:true|false)$/i.test(cell) || SPELLED_DATE.test(cell) || UUID_OR_EMAIL.test(cell);

export const isNullLike = (cell: string): boolean => isMissing(cell) || NULL_SPELLINGS.includes(cell);

export const filledIn = (cells: readonly string[]): number => cells.filter((cell) => cell !== '').length;

/** What psql, Markdown and Spark's show() draw around a header. */
export const isRule = (cells: readonly string[]): boolean =>
  cells.some((cell) => cell.includes('---')) && cells.every((cell) => /^[-+: ]*$/.test(cell));
