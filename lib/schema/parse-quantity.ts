import { formatNumber, GIB, KIB, MIB } from './quantities';

export type Unit = 'count' | 'bytes' | 'fraction' | 'minutes' | 'hours' | 'days' | 'years';

export const QUANTITY_EXAMPLES: Record<Unit, string> = {
  count: '25,000 or 500M',
  bytes: '300 bytes or 2 KB',
  fraction: '20%',
  minutes: '30 s, 5 min or 1 day',
  hours: '6 hours or 7 days',
  days: '30 days',
  years: '5 years',
};

/** The spellings of a suffix, and what it multiplies by. */
type Scale = [spellings: RegExp, factor: number];

const DAY = 86_400;
const SECONDS: Scale[] = [
  [/^(s|secs?|seconds?)$/, 1],
  [/^(mins?|minutes?)$/, 60],
  [/^(h|hrs?|hours?)$/, 3600],
  [/^(d|days?)$/, DAY],
  [/^(w|weeks?)$/, 7 * DAY],
  [/^(mo|months?)$/, (365 / 12) * DAY],
  [/^(y|yrs?|years?)$/, 365 * DAY],
];
const timeIn = (seconds: number): Scale[] => SECONDS.map(([spellings, factor]) => [spellings, factor / seconds]);

const SCALES: Record<Unit, Scale[]> = {
  count: [
    [/^(k|thousand)$/, 1e3],
    [/^(m|million)$/, 1e6],
    [/^(b|bn|g|billion)$/, 1e9],
    [/^(t|trillion)$/, 1e12],
  ],
  // KB is 1,024 bytes, as it is in Spark's and Hudi's own settings.
  bytes: [
    [/^(b|bytes?)$/, 1],
    [/^k(i?b)?$/, KIB],
    [/^m(i?b)?$/, MIB],
    [/^g(i?b)?$/, GIB],
  ],
  fraction: [[/^(%|percent)$/, 0.01]],
  // A bare "m" could be months where the unit is days or years.
  minutes: [...timeIn(60), [/^m$/, 1]],
  hours: [...timeIn(3600), [/^m$/, 1 / 60]],
  days: timeIn(DAY),
  years: timeIn(365 * DAY),
};

/** Separators count only between groups of three digits, so that a decimal comma is refused rather than misread. */
const QUANTITY = /^([+-]?(?:(?:[1-9]\d{0,2}(?:[,_ ]\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)\s*([a-z%]*)$/;

/** Drops the noise of binary arithmetic: 1.1 × 1e6 is 1100000.0000000002. */
const tidy = (value: number): number => Number(value.toPrecision(15));

/** A bare share is a percentage, except that 0.2 is what the design file calls 20%. */
const bareFactor = (number: number, unit: Unit): number => (unit === 'fraction' && Math.abs(number) >= 1 ? 0.01 : 1);

/** Reads what people write, such as "500M", "2 KB", "20%" or "7 days". Null when it is no such quantity. */
export function parseQuantity(text: string, unit: Unit): number | null {
  const [, digits, suffix] = QUANTITY.exec(text.trim().toLowerCase()) ?? [];
  if (digits === undefined) return null;
  const number = Number(digits.replace(/[,_ ]/g, ''));
  const factor = suffix ? SCALES[unit].find(([spellings]) => spellings.test(suffix))?.[1] : bareFactor(number, unit);
  const quantity = factor === undefined ? NaN : tidy(number * factor);
  return Number.isFinite(quantity) ? quantity : null;
}

const FRACTION_DIGITS = 4;
const worded = (value: number, noun: string): string =>
  `${formatNumber(value, FRACTION_DIGITS)} ${noun}${value === 1 ? '' : 's'}`;

/** The next larger unit, used when it gives a whole number. */
const LARGER: Partial<Record<Unit, [Unit, number]>> = { minutes: ['hours', 60], hours: ['days', 24] };

/** Text that parseQuantity reads back. */
export function printQuantity(value: number, unit: Unit): string {
  const [larger, factor = NaN] = LARGER[unit] ?? [];
  if (larger && value > 0 && value % factor === 0) return printQuantity(value / factor, larger);
  if (unit === 'count') return formatNumber(value, FRACTION_DIGITS);
  if (unit === 'fraction') return `${formatNumber(value * 100, FRACTION_DIGITS)}%`;
  if (unit === 'bytes' && value > 0 && value % KIB === 0) return `${formatNumber(value / KIB)} KiB`;
  if (unit === 'minutes' && value < 1) return worded(tidy(value * 60), 'second');
  return worded(value, unit.slice(0, -1));
}
