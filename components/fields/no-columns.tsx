import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { goTo } from '../wizard/use-view';

export function NoColumns(): ReactNode {
  return (
    <div className="border-b px-5 py-3">
      <Callout
        tone="info"
        actions={
          <Button look="small" onClick={() => goTo('source')}>
            Add a sample or schema
          </Button>
        }
      >
        There are no columns yet.
      </Callout>
    </div>
  );
}
