import { Check, Copy, X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Button, type ButtonProps } from './button';

const FEEDBACK_MS = 1800;

/** A page served over plain HTTP has no clipboard API, but can still answer a copy command. */
function copyByCommand(text: string): boolean {
  const answer = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', answer);
  const copied = document.execCommand('copy');
  document.removeEventListener('copy', answer);
  return copied;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

interface CopyButtonProps extends Omit<ButtonProps, 'onClick'> {
  text: () => string;
}

export function CopyButton({ text, icon = Copy, ...rest }: CopyButtonProps): ReactNode {
  const [outcome, setOutcome] = useState<{ copied: boolean } | null>(null);
  useEffect(() => {
    if (!outcome?.copied) return;
    const timer = setTimeout(() => setOutcome(null), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  return (
    <>
      <span role="status" className={outcome?.copied === false ? 'text-xs text-error' : 'sr-only'}>
        {outcome && (outcome.copied ? 'Copied' : 'The browser refused to copy')}
      </span>
      <Button
        icon={outcome ? (outcome.copied ? Check : X) : icon}
        onClick={async () => setOutcome({ copied: await copy(text()) })}
        {...rest}
      />
    </>
  );
}
