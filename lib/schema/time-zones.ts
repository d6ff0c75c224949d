import { SECONDS_PER_DAY, secondsOf } from './calendar';

/** Seconds east of UTC at an instant, which is given in seconds since 1970. */
export type Zone = (instant: number) => number;

/** The abbreviations that Java, and so Spark, accepts. */
const SHORT_IDS = new Map(
  `ACT=Australia/Darwin AET=Australia/Sydney AGT=America/Argentina/Buenos_Aires ART=Africa/Cairo AST=America/Anchorage
  BET=America/Sao_Paulo BST=Asia/Dhaka CAT=Africa/Harare CNT=America/St_Johns CST=America/Chicago CTT=Asia/Shanghai
  EAT=Africa/Addis_Ababa ECT=Europe/Paris IET=America/Indiana/Indianapolis IST=Asia/Kolkata JST=Asia/Tokyo
  MIT=Pacific/Apia NET=Asia/Yerevan NST=Pacific/Auckland PLT=Asia/Karachi PNT=America/Phoenix PRT=America/Puerto_Rico
  PST=America/Los_Angeles SST=Pacific/Guadalcanal VST=Asia/Ho_Chi_Minh EST=-05:00 MST=-07:00 HST=-10:00`
    .split(/\s+/)
    .map((pair) => pair.split('=') as [string, string]),
);

const MAX_OFFSET = 18 * 3600;
const MAX_CACHED = 100_000;
const SECONDS_PER_400_YEARS = 146_097 * SECONDS_PER_DAY;

const signedSeconds = (sign = '+', hours = '0', minutes = '0', seconds = '0'): number =>
  (sign === '+' ? 1 : -1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));

function fixedZone(id: string): Zone | undefined {
  if (/^(Z|UTC|GMT|UT)$/.test(id)) return () => 0;
  const padded = id.replace(/([+-])(\d):/, '$10$2:').replace(/([+-]\d\d):(\d)$/, '$1:0$2');
  const match = /^(?:UTC|GMT|UT)?([+-])(\d$|\d\d)(?:(:?)([0-5]\d)(?:\3([0-5]\d))?)?$/.exec(padded);
  if (!match) return undefined;
  const offset = signedSeconds(match[1], match[2], match[4], match[5]);
  return Math.abs(offset) <= MAX_OFFSET ? () => offset : undefined;
}

function regionFormat(id: string): Intl.DateTimeFormat | undefined {
  if (!/^[A-Z][\w+-]*(\/[A-Z][\w+-]*)*$/.test(id)) return undefined;
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone: id, timeZoneName: 'longOffset', year: 'numeric' });
    const known = format.resolvedOptions().timeZone;
    // Intl ignores case and Java does not.
    const miscased = known !== id && known.toLowerCase() === id.toLowerCase();
    return miscased || SHORT_IDS.has(id.toUpperCase()) ? undefined : format;
  } catch {
    return undefined;
  }
}

function regionZone(id: string): Zone | undefined {
  const format = regionFormat(id);
  if (!format) return undefined;
  const lookUp: Zone = (instant) => {
    // Far from today the rules repeat, and Date runs out.
    const cycles = Math.trunc(instant / SECONDS_PER_400_YEARS);
    const near = instant - (Math.abs(cycles) > 2 ? cycles - 2 * Math.sign(cycles) : 0) * SECONDS_PER_400_YEARS;
    const match = /GMT([+−-])(\d+):(\d+)(?::(\d+))?/.exec(format.format(near * 1000));
    return match ? signedSeconds(match[1], match[2], match[3], match[4]) : 0;
  };
  // Intl is slow, and only a day whose two ends differ needs it for each instant.
  const atMidnight = new Map<number, number>();
  const onDay = (day: number): number => {
    let offset = atMidnight.get(day);
    if (offset === undefined) {
      if (atMidnight.size > MAX_CACHED) atMidnight.clear();
      atMidnight.set(day, (offset = lookUp(day * SECONDS_PER_DAY)));
    }
    return offset;
  };
  return (instant) => {
    const day = Math.floor(instant / SECONDS_PER_DAY);
    const offset = onDay(day);
    return offset === onDay(day + 1) ? offset : lookUp(instant);
  };
}

const zones = new Map<string, Zone | null>();

/** The zone that Spark takes this id for, if any: a region, an offset or one of Java's abbreviations. */
export function findZone(id: string): Zone | undefined {
  let zone = zones.get(id);
  if (zone === undefined) {
    const full = SHORT_IDS.get(id) ?? id;
    if (zones.size > MAX_CACHED) zones.clear();
    zones.set(id, (zone = fixedZone(full) ?? regionZone(full) ?? null));
  }
  return zone ?? undefined;
}

/** For a zone that has been checked already, such as the design's. */
export function zoneNamed(id: string): Zone {
  const zone = findZone(id);
  if (!zone) throw new RangeError(`"${id}" is not a time zone.`);
  return zone;
}

const shift = (micros: bigint, seconds: number): bigint => (seconds === 0 ? micros : micros + BigInt(seconds * 1e6));

export const toLocal = (instant: bigint, zone: Zone): bigint => shift(instant, zone(secondsOf(instant)));

/**
 * As Java does it: a time that the clocks skipped moves forward, and one that they repeated is the earlier of the two
 * unless the later has the preferred offset.
 */
export function toInstant(local: bigint, zone: Zone, preferredOffset?: number): bigint {
  const seconds = secondsOf(local);
  const before = zone(seconds - SECONDS_PER_DAY);
  const after = zone(seconds + SECONDS_PER_DAY);
  if (before === after) return shift(local, -before);
  const fits = (offset: number): boolean => zone(seconds - offset) === offset;
  return shift(local, fits(after) && (after === preferredOffset || !fits(before)) ? -after : -before);
}
