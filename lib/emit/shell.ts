/** One shell word that stays text. */
export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** A command with each group of words on a line of its own. */
export const shellCommand = (groups: string[][]): string =>
  groups.map((words) => words.map(shellWord).join(' ')).join(' \\\n  ');
