import { formatNumber, listed } from '../../schema/quantities';

const SHOWN = 4;

/** "a.b, c and 7 more". */
export function somePaths(fields: { path: string[] }[]): string {
  const shown = fields
    .slice(0, SHOWN)
    .map(({ path }) => path.map((name) => (name.trim() === name && name ? name : `"${name}"`)).join('.'));
  return listed(fields.length > SHOWN ? [...shown, `${formatNumber(fields.length - SHOWN)} more`] : shown);
}
