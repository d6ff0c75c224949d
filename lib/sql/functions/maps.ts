import type { ArrayType, DataType, MapType } from '../../schema/types';
import type { Row, Value } from '../../schema/values';
import { isSince } from '../context';
import { comparatorFor, groupingKey } from '../evaluation/ordering';
import type { Run } from '../evaluation/run';
import { fail, shown, unsupported } from '../problems';
import type { Call, Expression } from '../tree';
import { convert } from '../typing/casts';
import { arrayOf, briefType, INT, isOrderable, mapOf, STRING, VOID } from '../typing/data-types';
import { acceptedAs } from '../typing/signatures';
import { tightestType } from '../typing/widening';
import { typeOf, type CallSite, type Family, type FunctionDefinition } from './definition';

export const checkKeyType = (type: DataType, site: CallSite): DataType =>
  isOrderable(type) ? type : site.reject('The key of a map cannot hold a map.');

export function buildMap(entries: Row[], { type }: Call, run: Run): Row[] {
  const seen = new Set<Value>();
  for (const [key] of entries as [Value][]) {
    if (key === null) fail('The key of a map cannot be NULL');
    if (Object.is(key, -0)) unsupported('-0.0 as the key of a map');
    if (seen.size === seen.add(groupingKey(key)).size)
      fail(`The map has the key ${shown(run.text(key, (type as MapType).key))} twice`);
  }
  return entries;
}

const mapTypeOf = (args: Expression[]): MapType => typeOf(args) as MapType;

function converted(arg: Expression, wanted: DataType, site: CallSite): Expression {
  const accepted = isOrderable(arg.type) && (acceptedAs(arg.type, [wanted.kind], site.ansi) ?? false);
  return accepted
    ? convert(arg, wanted)
    : site.reject(`${site.name} needs ${briefType(wanted)} here, not ${briefType(arg.type)}.`, arg);
}

function lookUpOperands([whole, key]: Expression[], site: CallSite): Expression[] {
  const { type } = whole!;
  if (type.kind === 'void') unsupported('an item of NULL', site);
  if (type.kind === 'array') {
    if (site.name !== '[]' && !/^(tiny|small)?int$/.test(key!.type.kind)) {
      site.reject(`${site.name} needs an int for the position, not ${briefType(key!.type)}. Cast it to int.`, key);
    }
    return /int$/.test(key!.type.kind)
      ? [whole!, convert(key!, INT)]
      : site.reject(`The index of an array is a whole number, not ${briefType(key!.type)}.`, key);
  }
  if (type.kind !== 'map')
    return site.reject(`Only an array or a map has items, and this is ${briefType(type)}.`, whole);
  if (site.name === '[]') return [whole!, converted(key!, type.key, site)];
  const wider =
    tightestType(type.key, key!.type, site.context) ??
    site.reject(`The keys are ${briefType(type.key)}, not ${briefType(key!.type)}.`, key);
  return [convert(whole!, mapOf(wider, type.value)), convert(key!, wider)];
}

/** `[]` counts from 0. element_at counts from 1, or from the end. */
const lookUp = (base: 0 | 1, tries = false): FunctionDefinition => ({
  takes: 'collection: any, key: any',
  coerce: lookUpOperands,
  returns: ([whole]) => (whole!.type.kind === 'map' ? whole!.type.value : (whole!.type as ArrayType).element),
  nullable: true,
  ...(base === 0 && { shown: ([whole, key]) => `${whole}[${key}]` }),
  prepare({ args }, run) {
    if (typeOf(args).kind === 'map') {
      const compare = comparatorFor(typeOf(args, 1));
      return (entries: Row[], key: Value) => entries.find((entry) => compare(entry[0]!, key) === 0)?.[1] ?? null;
    }
    return (list: Row, position: number) => {
      if (base === 1 && position === 0) fail('element_at counts from 1, and gets 0');
      const item = list[base === 1 && position < 0 ? list.length + position : position - base];
      return item !== undefined
        ? item
        : tries
          ? null
          : run.nullOrFail(`An array of ${list.length} has no item ${position}`);
    };
  },
});

const pairs = <Item>(items: Item[]): Item[][] =>
  items.flatMap((item, at) => (at % 2 === 0 ? [[item, items[at + 1]!]] : []));

export const maps: Family = {
  '[]': lookUp(0),
  element_at: lookUp(1),
  try_element_at: lookUp(1, true),
  map: {
    takes: '...keys_and_values: any',
    coerce(args, site) {
      if (args.length % 2 === 1) site.reject('map takes a key and a value for each entry.');
      const [keys, values] = [0, 1].map((side) => site.unify(pairs(args).map((pair) => pair[side]!)));
      return keys!.flatMap((key, at) => [key, values![at]!]);
    },
    returns: ([key, value], site) => mapOf(checkKeyType(key?.type ?? VOID, site), value?.type ?? VOID),
    nullable: false,
    takesNulls: true,
    prepare:
      (call, run) =>
      (...values: Value[]) =>
        buildMap(pairs(values), call, run),
  },
  map_keys: {
    takes: 'entries: map',
    returns: (args) => arrayOf(mapTypeOf(args).key),
    value: (entries: Row[]) => entries.map(([key]) => key!),
  },
  map_values: {
    takes: 'entries: map',
    returns: (args) => arrayOf(mapTypeOf(args).value),
    value: (entries: Row[]) => entries.map(([, value]) => value!),
  },
  map_entries: {
    takes: 'entries: map',
    returns(args) {
      const { key, value } = mapTypeOf(args);
      return arrayOf({
        kind: 'struct',
        fields: [
          { name: 'key', type: key, nullable: false },
          { name: 'value', type: value, nullable: true },
        ],
      });
    },
    value: (entries: Row[]) => entries,
  },
  map_contains_key: {
    takes: 'entries: map, key: any',
    rewrite(args, site) {
      const [map, key] = args as [Expression, Expression];
      if (key.type.kind === 'void' && !isSince(site.context, '4.0')) unsupported('a search for NULL', site);
      return site.named(site.call('array_contains', [site.call('map_keys', [map]), key]), args);
    },
    returns: 'boolean',
  },
  map_from_arrays: {
    takes: 'keys: array, values: array',
    returns: ([keys, values], site) =>
      mapOf(checkKeyType((keys!.type as ArrayType).element, site), (values!.type as ArrayType).element),
    prepare: (call, run) => (keys: Row, values: Row) =>
      keys.length === values.length
        ? buildMap(
            keys.map((key, at) => [key, values[at]!]),
            call,
            run,
          )
        : fail(`There are ${keys.length} keys for ${values.length} values`),
  },
  map_from_entries: {
    takes: 'entries: array',
    returns(args, site) {
      const { element } = typeOf(args) as ArrayType;
      if (element.kind !== 'struct' || element.fields.length !== 2)
        return site.reject('map_from_entries needs an array of structs with two fields.');
      return mapOf(checkKeyType(element.fields[0]!.type, site), element.fields[1]!.type);
    },
    nullable: true,
    prepare: (call, run) => (entries: (Row | null)[]) =>
      entries.includes(null) ? null : buildMap(entries as Row[], call, run),
  },
  map_concat: {
    takes: '...maps: map',
    coerce: (args, site) => site.unify(args),
    returns: (args) => args[0]?.type ?? mapOf(STRING, STRING),

    prepare:
      (call, run) =>
      (...all: Row[][]) =>
        buildMap(all.flat(), call, run),
  },
};
