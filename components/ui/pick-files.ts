import type { ChangeEvent } from 'react';

/** Empties the input, so that picking the same file again is a change too. */
export function takePickedFiles({ target }: ChangeEvent<HTMLInputElement>): File[] {
  const files = [...(target.files ?? [])];
  target.value = '';
  return files;
}
