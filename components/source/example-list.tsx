import type { ReactNode } from 'react';
import { EXAMPLES, type Example } from '@/lib/design/examples';
import { Button } from '../ui/button';

interface ExampleListProps {
  onPick: (example: Example) => void;
}

export function ExampleCards({ onPick }: ExampleListProps): ReactNode {
  return (
    <div className="grid gap-2 @md:grid-cols-3">
      {EXAMPLES.map((example) => (
        <button
          key={example.title}
          type="button"
          className="flex flex-col rounded-md border px-3 py-2 text-left hover:border-accent"
          onClick={() => onPick(example)}
        >
          <span className="font-medium">{example.title}</span>{' '}
          <span className="text-xs text-soft">{example.summary}</span>
        </button>
      ))}
    </div>
  );
}

export function ExampleLinks({ onPick }: ExampleListProps): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-3 text-xs text-soft">
      Examples
      {EXAMPLES.map((example) => (
        <Button key={example.title} look="link" title={example.summary} onClick={() => onPick(example)}>
          {example.title}
        </Button>
      ))}
    </div>
  );
}
