import { useEffect } from 'react';
import { changeTo } from './saved-works';
import type { WorkStore } from './work-store';

/** Guards the work against another tab on the same design, and against leaving while it is not saved. */
export function useKeeping(store: WorkStore): void {
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('storage', (event) => store.follow(changeTo(store.read().work, event)), { signal });
    window.addEventListener('beforeunload', (event) => store.read().saved || event.preventDefault(), { signal });
    return () => listening.abort();
  }, [store]);
}
