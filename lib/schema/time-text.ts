import { daysOf, fromDays, fromMicros, isValidDate, toDays, toMicros, type CivilDate } from './calendar';
import { findZone, toInstant, toLocal, type Zone } from './time-zones';

export const twoDigits = (value: number | bigint): string => (value < 10 ? `0${value}` : `${value}`);

/** Nothing for a whole second, else the point and the digits that matter. */
export const fractionText = (micro: number): string =>
  micro === 0 ? '' : `.${String(micro).padStart(6, '0').replace(/0+$/, '')}`;

function civilText({ year, month, day }: CivilDate): string {
  const sign = year < 0 ? '-' : year > 9999 ? '+' : '';
  return `${sign}${String(Math.abs(year)).padStart(4, '0')}-${twoDigits(month)}-${twoDigits(day)}`;
}

export const dateText = (days: number): string => civilText(fromDays(days));

export function localTimeText(micros: bigint): string {
  const time = fromMicros(micros);
  const clock = `${twoDigits(time.hour)}:${twoDigits(time.minute)}:${twoDigits(time.second)}`;
  return `${civilText(time)} ${clock}${fractionText(time.micro)}`;
}

const DATE = /^([+-]?\d{4,7})(?:-(\d\d?)(?:-(\d\d?)(?:[ T].*)?)?)?$/s;
const TIMESTAMP =
  /^([+-]?\d{4,6})(?:-(\d\d?)(?:-(\d\d?)(?:[ T](\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d*))?(\D.*)?)?)?)?)?)?$/s;
const TIME_ALONE = /^(?:T\d|\d\d?:)/;

/** The text has been trimmed. */
export function parseDate(text: string): number | undefined {
  const match = DATE.exec(text);
  if (!match) return undefined;
  const [year, month, day] = [Number(match[1]), Number(match[2] ?? 1), Number(match[3] ?? 1)];
  const days = toDays(year, month, day);
  return isValidDate(year, month, day) && days === (days | 0) ? days : undefined;
}

/** The text has been trimmed. With no session zone it is read as a timestamp_ntz, which ignores a zone in the text. */
export function parseTimestamp(text: string, session?: Zone): bigint | undefined {
  const timeAlone = session !== undefined && TIME_ALONE.test(text);
  const match = TIMESTAMP.exec(timeAlone ? `1970-01-01 ${text.replace(/^T/, '')}` : text);
  if (!match) return undefined;
  const [year, month, day] = [Number(match[1]), Number(match[2] ?? 1), Number(match[3] ?? 1)];
  const [hour, minute, second] = [Number(match[4] ?? 0), Number(match[5] ?? 0), Number(match[6] ?? 0)];
  const named = match[8] === undefined ? null : findZone(match[8].trim());
  if (!isValidDate(year, month, day) || hour > 23 || minute > 59 || second > 59 || named === undefined)
    return undefined;

  const zone = session && (named ?? session);
  const days = zone && timeAlone ? daysOf(toLocal(BigInt(Date.now()) * 1000n, zone)) : toDays(year, month, day);
  const micro = match[7] ? Number(match[7].slice(0, 6).padEnd(6, '0')) : 0;
  const local = toMicros(days, hour * 3600 + minute * 60 + second, micro);
  const micros = zone ? toInstant(local, zone) : local;
  return BigInt.asIntN(64, micros) === micros ? micros : undefined;
}
