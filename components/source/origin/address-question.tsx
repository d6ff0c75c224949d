import type { ReactNode } from 'react';
import { withoutSecrets } from '@/lib/design/origin-secrets';
import { useField } from '../../fields/editing';
import { Question, type QuestionProps } from '../../fields/question';
import { DraftInput } from '../../ui/draft-input';

const HOLDS_SECRET = 'Leave the password out: a design travels in links. Jobs read secrets from the environment.';

/** A URL or a path. It is taken only once typed in full, so that no part of a password is ever saved. */
export function AddressQuestion({ placeholder, ...question }: QuestionProps & { placeholder: string }): ReactNode {
  const [stated, set] = useField<string>(question.field);
  return (
    <Question {...question}>
      <DraftInput
        aria-label={question.label}
        value={stated ?? ''}
        placeholder={placeholder}
        commitOn="leave"
        onCommit={(text) => (withoutSecrets(text) === text ? set(text.trim() || null) : HOLDS_SECRET)}
      />
    </Question>
  );
}
