import { useState } from 'react';
import type { HudiVersion } from '@/lib/hudi/releases';
import type { ReviewFile } from '@/lib/review';

export interface Draft {
  files: ReviewFile[];
  hudi?: HudiVersion;
  compare: 'nothing' | 'earlier' | 'wizard';
  earlier: string;
  earlierHudi?: HudiVersion;
}

const STORAGE_KEY = 'tablewright.review';

let latest: Draft | undefined;

function restored(): Draft {
  const blank: Draft = { files: [{ name: 'Config 1', text: '' }], compare: 'nothing', earlier: '' };
  try {
    return latest ?? { ...blank, ...(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{}') as Partial<Draft>) };
  } catch {
    return blank;
  }
}

function keep(draft: Draft): void {
  latest = draft;
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(draft));
  } catch {
    // Full or blocked: the draft then lasts until the page is reloaded.
  }
}

/** What was pasted. A config can hold passwords, so it outlives a reload but not the tab. */
export function useDraft(): [Draft, (change: Partial<Draft>) => void] {
  const [draft, setDraft] = useState(restored);
  return [
    draft,
    (change) => {
      const next = { ...(latest ?? draft), ...change };
      keep(next);
      setDraft(next);
    },
  ];
}
