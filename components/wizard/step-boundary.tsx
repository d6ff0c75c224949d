import { Component, Suspense, type ReactNode } from 'react';
import { Busy } from '../ui/busy';
import { NoticeBar } from './notice-bar';

export const LOADING = (
  <div className="p-5">
    <Busy>Loading…</Busy>
  </div>
);

/** A step that fails to load or to draw leaves the rest of the page, and the way to the design file, working. */
export class StepBoundary extends Component<{ children: ReactNode }, { fault: Error | null }> {
  override state: { fault: Error | null } = { fault: null };

  static getDerivedStateFromError = (fault: Error): { fault: Error } => ({ fault });

  override render(): ReactNode {
    const { fault } = this.state;
    if (!fault) return <Suspense fallback={LOADING}>{this.props.children}</Suspense>;
    const message = `This step could not be shown: ${fault.message} Your work is kept.`;
    return <NoticeBar notice={{ tone: 'error', message, action: { label: 'Reload', run: () => location.reload() } }} />;
  }
}
