import { diffLines } from 'diff';

/** Past this many differing lines, the file is simply new and marks would say nothing. */
const MAX_CHANGED_LINES = 500;

/** The lines of `text`, from 0, that `before` lacks. */
export function changedLines(before: string, text: string): Set<number> {
  const changed = new Set<number>();
  let line = 0;
  for (const { added, removed, count } of diffLines(before, text, { maxEditLength: MAX_CHANGED_LINES }) ?? []) {
    if (removed) continue;
    for (let left = count; left > 0; left--, line++) if (added) changed.add(line);
  }
  return changed;
}
