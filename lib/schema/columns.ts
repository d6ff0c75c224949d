import { parseType, printType } from './type-text';
import type { Column } from './types';

/** A column as the design file and the command line hold it: the type is text. */
export interface TextColumn {
  name: string;
  type: string;
  nullable?: boolean;
  comment?: string;
}

export const toTextColumn = ({ name, type, nullable, comment }: Column): TextColumn => ({
  name,
  type: printType(type),
  nullable,
  ...(comment && { comment }),
});

export const fromTextColumn = ({ name, type, nullable = true, comment }: TextColumn): Column => ({
  name,
  type: parseType(type),
  nullable,
  ...(comment && { comment }),
});
