const words = (name: string): string[] =>
  name
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);

const hasWord = (name: string, pattern: RegExp): boolean => words(name).some((word) => pattern.test(word));

/** A position in a log or a count of changes: the best ordering there is. */
export const namesVersion = (name: string): boolean =>
  hasWord(name, /^(version|revision|rev|lsn|scn|offset|seq|seqno|sequence|rowversion)$/) || /log_?pos/i.test(name);

export const namesChangeTime = (name: string): boolean =>
  hasWord(name, /^(updated?|modified|modify|changed?|edited|lastmodified|lastupdated?|mtime|upd)$/);

export const namesCreationTime = (name: string): boolean =>
  hasWord(
    name,
    /^(created?|creation|inserted|placed|ordered|order|opened|registered|signup|joined|issued|started|booked|ctime)$/,
  );

export const namesTime = (name: string): boolean =>
  hasWord(name, /^(ts|time|timestamp|datetime|at|on|date|epoch|ms|millis|sent)$/);

export const namesIdentifier = (name: string): boolean =>
  !namesVersion(name) &&
  /^(id|uuid|guid|key|pk|no|num|number|nr|code|sku|ref|isbn|ean)$/.test(words(name).at(-1) ?? '');

/** A name that people give to a column made for partitioning. */
export const namesPartition = (name: string): boolean =>
  /^(dt|ds|pt|date|partition|partition_?(path|date)|event_date)$/i.test(name);

export function grainOfName(name: string): 'hour' | 'day' | 'month' | 'year' | null {
  const last = words(name).at(-1) ?? '';
  if (/^(hour|hr)$/.test(last)) return 'hour';
  if (/^(dt|ds|date|day|on)$/.test(last)) return 'day';
  return last === 'month' || last === 'year' ? last : null;
}

/** An amount or a state: it may be unique in a sample by chance, and it changes. */
export const namesMeasure = (name: string): boolean =>
  hasWord(
    name,
    /^(amount|price|total|qty|quantity|volume|count|cents|cost|balance|score|value|size|duration|status|state|stage|description|comment|note|notes|message|text|body)$/,
  );
