import type { Column, DataType } from './types';

/** A column or a struct's field, by the names that lead to it. Arrays and maps add no step. */
export interface Located {
  path: string[];
  type: DataType;
}

/** The type itself and those that it holds without a name: an array's elements, a map's keys and values. */
export function unnamedTypes(type: DataType): DataType[] {
  if (type.kind === 'array') return [type, ...unnamedTypes(type.element)];
  return type.kind === 'map' ? [type, ...unnamedTypes(type.key), ...unnamedTypes(type.value)] : [type];
}

/** Every column and every field inside one, at any depth. */
export const fieldsWithin = (columns: readonly Column[], parent: string[] = []): Located[] =>
  columns.flatMap(({ name, type }) => {
    const path = [...parent, name];
    return [
      { path, type },
      ...unnamedTypes(type).flatMap((inner) => (inner.kind === 'struct' ? fieldsWithin(inner.fields, path) : [])),
    ];
  });

export const fieldsWithArrays = (columns: readonly Column[]): Located[] =>
  fieldsWithin(columns).filter(({ type }) => unnamedTypes(type).some(({ kind }) => kind === 'array'));
