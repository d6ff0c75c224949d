import type { ReactNode } from 'react';
import type { Design } from '@/lib/design/schema';
import { toFragment } from '@/lib/share/link';
import type { ButtonProps } from '../ui/button';
import { CopyButton } from '../ui/copy-button';

export function CopyLink({ design, ...button }: { design: Design } & Omit<ButtonProps, 'onClick'>): ReactNode {
  return <CopyButton {...button} text={() => new URL(toFragment(design), location.href).href} />;
}
