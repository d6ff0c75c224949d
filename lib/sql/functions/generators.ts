import type { ArrayType, Column, DataType, MapType } from '../../schema/types';
import type { Row, Value } from '../../schema/values';
import { STEPS_PER_CELL } from '../evaluation/run';
import { INT, briefType, sameType, VOID } from '../typing/data-types';
import { requireConstant, typeOf, type Family, type FunctionDefinition } from './definition';

const column = (name: string, type: DataType, nullable = true): Column => ({ name, type, nullable });

const exploding = (numbered: boolean): FunctionDefinition => ({
  takes: 'collection: array|map',
  coerce: (args, site) =>
    args[0]!.kind === 'cast' && args[0]!.mode === 'implicit'
      ? site.reject(`${site.name} needs an array or a map.`)
      : args,
  returns(args) {
    const type = typeOf(args) as ArrayType | MapType;
    const made =
      type.kind === 'array'
        ? [column('col', type.element)]
        : [column('key', type.key, false), column('value', type.value)];
    return { kind: 'struct', fields: numbered ? [column('pos', INT, false), ...made] : made };
  },
  generate:
    ({ args }) =>
    (items: Row | null) =>
      (items ?? []).map((item, at) => [
        ...(numbered ? [at] : []),
        ...(typeOf(args).kind === 'map' ? (item as Row) : [item]),
      ]),
});

export const generators: Family = {
  'explode, explode_outer': exploding(false),
  'posexplode, posexplode_outer': exploding(true),
  'inline, inline_outer': {
    takes: 'structs: array',
    returns(args, site) {
      const { element } = typeOf(args) as ArrayType;
      if (element.kind !== 'struct')
        return site.reject(`${site.name} needs an array of structs, not of ${briefType(element)}.`);
      return { kind: 'struct', fields: element.fields.map(({ name, type }) => column(name, type)) };
    },
    generate:
      ({ type }) =>
      (structs: (Row | null)[] | null) =>
        (structs ?? []).map((struct) => struct ?? (type.kind === 'struct' ? type.fields.map(() => null) : [])),
  },
  stack: {
    takes: 'rows: int, first: any, ...more: any',
    exact: true,
    returns([count, ...values], site) {
      const rows = requireConstant(count!, site, 'the number of rows') as number;
      if (!(rows > 0)) site.reject('stack needs a number of rows from 1 up.', count);
      const width = Math.ceil(values.length / rows);
      const fields = Array.from({ length: width }, (_, at) => {
        const typed = values.filter(({ type }, index) => index % width === at && type.kind !== 'void');
        const odd = typed.find(({ type }) => !sameType(type, typed[0]!.type));
        if (odd) site.reject(`stack converts nothing, so cast this to ${briefType(typed[0]!.type)}.`, odd);
        return column(`col${at}`, typed[0]?.type ?? VOID);
      });
      return { kind: 'struct', fields };
    },
    generate:
      (_, run) =>
      (rows: number, ...values: Value[]) => {
        const width = Math.ceil(values.length / rows);
        run.spend(rows * width * STEPS_PER_CELL);
        return Array.from({ length: rows }, (_row, row) =>
          Array.from({ length: width }, (_cell, at) => values[row * width + at] ?? null),
        );
      },
  },
};
