/** The folder of rows whose partition value is null or empty. */
export const DEFAULT_PARTITION = '__HIVE_DEFAULT_PARTITION__';

const ESCAPED = /[\x00-\x1f"#%'*/:=?\\\x7f{[\]^]/g;

const escape = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

/** A row's folder with hive-style, URL-encoded paths, which every emitted writer pins. Empty without partitions. */
export const partitionPath = (names: string[], parts: (string | null)[]): string =>
  parts.map((part, at) => `${names[at]}=${part ? part.replace(ESCAPED, escape) : DEFAULT_PARTITION}`).join('/');
