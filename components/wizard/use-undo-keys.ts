import { useEffect } from 'react';
import type { WorkStore } from './work/work-store';

/** Text boxes undo their own typing. */
const TEXT_BOXES = 'textarea, input[type=text], input[type=search], .monaco-editor';

export function useUndoKeys(store: WorkStore): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== 'z') return;
      if ((event.target as Element).closest(TEXT_BOXES)) return;
      event.preventDefault();
      if (event.shiftKey) store.redo();
      else store.undo();
    }
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [store]);
}
