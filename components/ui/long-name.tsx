import type { ReactNode } from 'react';
import { classNames } from './class-names';

const ALWAYS_FITS = 16;
const KEPT_AT_THE_END = 6;

/** A name that is too long loses its middle, since long names tend to differ at the end. */
export function LongName({ name, className }: { name: string; className?: string }): ReactNode {
  const letters = [...name];
  const cut = letters.length > ALWAYS_FITS ? letters.length - KEPT_AT_THE_END : letters.length;
  return (
    <span title={name} className={classNames('flex min-w-0 whitespace-pre', className)}>
      <span className="overflow-hidden text-ellipsis">{letters.slice(0, cut).join('')}</span>
      {letters.slice(cut).join('')}
    </span>
  );
}
