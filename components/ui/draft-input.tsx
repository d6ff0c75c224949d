import { useId, useState, type ComponentProps, type ReactNode } from 'react';
import { classNames } from './class-names';

interface DraftInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  /** Takes the text, or returns why it cannot. */
  onCommit: (text: string) => string | null;
  /** "leave" waits for Enter or for the focus to go, where every prefix of the text would be taken. */
  commitOn?: 'change' | 'leave';
}

interface Draft {
  text: string;
  problem: string | null;
  /** A problem is kept quiet until the user has finished typing. */
  finished: boolean;
  /** The value that a finished draft stands in for; it gives way when that changes. */
  over: string;
}

/** A text box that keeps a half-typed or refused value to itself. */
export function DraftInput({ value, onCommit, commitOn = 'change', className, ...rest }: DraftInputProps): ReactNode {
  const [held, setDraft] = useState<Draft | null>(null);
  const draft = held?.finished && held.over !== value ? null : held;
  const problem = draft?.finished ? draft.problem : null;
  const problemId = useId();

  function finish(): void {
    if (!draft) return;
    const problem = commitOn === 'leave' ? onCommit(draft.text) : draft.problem;
    setDraft(problem ? { ...draft, problem, finished: true, over: value } : null);
  }

  return (
    <div className="min-w-0">
      <input
        type="text"
        autoComplete="off"
        spellCheck={false}
        className={classNames('control w-full font-mono text-xs text-ellipsis', className)}
        value={draft?.text ?? value}
        aria-invalid={problem ? true : undefined}
        aria-errormessage={problem ? problemId : undefined}
        onChange={({ target: { value: text } }) =>
          setDraft({ text, problem: commitOn === 'change' ? onCommit(text) : null, finished: false, over: value })
        }
        onBlur={finish}
        onKeyDown={({ key }) => {
          if (key === 'Enter') finish();
          if (key === 'Escape') setDraft(null);
        }}
        {...rest}
      />
      {problem && (
        <p id={problemId} role="alert" className="mt-0.5 text-xs wrap-anywhere text-error">
          {problem}
        </p>
      )}
    </div>
  );
}
