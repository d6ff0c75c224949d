import type { Value } from '../../schema/values';
import type { Expression } from '../tree';
import type { CallSite, Family, FunctionDefinition } from './definition';

const values = <Item>(args: Item[]): Item[] => args.filter((_, at) => at % 2 === 1);

function fieldName(name: Expression, site: CallSite): string {
  const text = name.type.kind === 'string' ? site.constant(name) : undefined;
  return typeof text === 'string' ? text : site.reject(`${site.name} needs constant text for each field's name.`, name);
}

/** The binder puts a name before each value of struct(…) and of (a, b). */
const namedStruct: FunctionDefinition = {
  takes: '...names_and_values: any',
  coerce: (args, site) =>
    args.length % 2 === 0 ? args : site.reject('named_struct takes a name and a value for each field.'),
  returns: (args, site) => ({
    kind: 'struct',
    fields: values(args).map(({ type, nullable }, at) => ({ name: fieldName(args[2 * at]!, site), type, nullable })),
  }),
  nullable: false,
  shown(texts, { written, args }) {
    const aliased = texts.map((text, at) => (args[at]!.alias ? `${text} AS ${args[at]!.alias}` : text));
    return written === 'struct' ? `struct(${values(aliased).join(', ')})` : `named_struct(${texts.join(', ')})`;
  },
  lazy(args) {
    const fields = values(args);
    return (row): Value => fields.map((field) => field(row));
  },
};

export const structs: Family = { 'named_struct, struct, row': namedStruct };
