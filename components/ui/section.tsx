import { useId, type ReactNode } from 'react';

interface SectionProps {
  id?: string;
  title: string;
  /** A few words beside the title. */
  note?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ id, title, note, actions, children }: SectionProps): ReactNode {
  const titleId = useId();
  return (
    <section id={id} aria-labelledby={titleId} className="scroll-mt-8 border-b px-5 pt-3 pb-4">
      <div className="mb-1.5 flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1">
        <h2 id={titleId} className="font-semibold">
          {title}
        </h2>
        <div className="min-w-0 flex-1 basis-32 text-xs wrap-anywhere text-soft">{note}</div>
        {actions}
      </div>
      <div className="space-y-2">{children}</div>
    </section>
  );
}
