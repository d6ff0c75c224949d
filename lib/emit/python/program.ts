import { lines, paragraphs } from '../comments';

type Text = string | false | null | undefined;

/** One concern of a job: what it imports, the constants that it needs, and its functions. */
export interface Part {
  imports?: Text[];
  constants?: Text[];
  functions?: Text[];
}

function importLines(statements: string[]): string {
  const names = new Map<string, Set<string>>();
  for (const statement of statements) {
    const [from, name] = statement.split(/(?<=import) /) as [string, string];
    const key = from === 'import' ? statement : from;
    names.set(key, (names.get(key) ?? new Set<string>()).add(name));
  }
  const merged = [...names].map(([key, each]) =>
    key.startsWith('from') ? `${key} ${[...each].sort().join(', ')}` : key,
  );
  const sorted = (start: RegExp): string[] => merged.filter((line) => start.test(line)).sort();
  return paragraphs(
    lines(...sorted(/^from __/)),
    lines(...sorted(/^import /), ...sorted(/^from (?!py|__)/)),
    lines(...sorted(/^from py/)),
  );
}

export function pythonProgram(parts: Part[], main: string): string {
  const all = (field: keyof Part): string[] => parts.flatMap((part) => part[field] ?? []).flatMap((text) => text || []);
  const top = paragraphs(importLines(all('imports')), ...all('constants'));
  return all('functions').length > 0 ? [top, ...all('functions'), main].join('\n\n\n') : paragraphs(top, main);
}
