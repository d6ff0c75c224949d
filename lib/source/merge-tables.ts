import type { Reading } from '../design/reading';
import { printType } from '../schema/type-text';
import { isFloating, isIntegral, SCALAR_KINDS, type Column, type DataType } from '../schema/types';
import { parseScalar, scalarText } from '../schema/value-text';
import type { Row, Table, Value } from '../schema/values';
import { isRounded } from './infer/text-reading';
import { Misfits, positionsIn, unmatchedColumns } from './misfits';
import type { Content, ReadContext } from './reader';

const rank = ({ kind }: DataType): number => (SCALAR_KINDS as readonly string[]).indexOf(kind);

/** The type that holds both, as a schema evolves. Where only text does, that is a clash. */
function widen(a: DataType, b: DataType, onClash: () => void): DataType {
  if (a.kind === 'struct' && b.kind === 'struct') return { kind: 'struct', fields: unite(a.fields, b.fields, onClash) };
  if (a.kind === 'array' && b.kind === 'array') return { kind: 'array', element: widen(a.element, b.element, onClash) };
  if (a.kind === 'map' && b.kind === 'map') {
    return { kind: 'map', key: widen(a.key, b.key, onClash), value: widen(a.value, b.value, onClash) };
  }
  if (a.kind === 'decimal' && b.kind === 'decimal' && a.scale === b.scale) return a.precision > b.precision ? a : b;
  if (printType(a) === printType(b)) return a;
  if ((isIntegral(a) && isIntegral(b)) || (isFloating(a) && isFloating(b))) return rank(a) > rank(b) ? a : b;
  onClash();
  return { kind: 'string' };
}

function unite(first: readonly Column[], second: readonly Column[], onClash: (name: string) => void): Column[] {
  const matches = positionsIn(second, first);
  const matched = new Set(matches);
  return [
    ...first.map((column, index) => {
      const other = second[matches[index]!];
      const type = other ? widen(column.type, other.type, () => onClash(column.name)) : column.type;
      return { ...column, type, nullable: column.nullable || (other?.nullable ?? true) };
    }),
    ...second.filter((_, index) => !matched.has(index)).map((column) => ({ ...column, nullable: true })),
  ];
}

type Convert = (value: Value) => Value;

class Converter {
  readonly misfits = new Misfits();

  constructor(private readonly timeZone: string) {}

  rows(from: readonly Column[], to: readonly Column[], column?: string): Convert {
    const positions = positionsIn(from, to);
    const converts = to.map(({ name, type }, index) => {
      const source = from[positions[index]!];
      return source ? this.values(source.type, type, column ?? name) : () => null;
    });
    return (row) => converts.map((convert, index) => convert((row as Row)[positions[index]!] ?? null));
  }

  private values(from: DataType, to: DataType, column: string): Convert {
    if (printType(from) === printType(to)) return (value) => value;
    const convert = this.nested(from, to, column) ?? ((value: Value) => this.scalar(value, from, to, column));
    return (value) => (value === null ? null : convert(value));
  }

  private nested(from: DataType, to: DataType, column: string): Convert | undefined {
    if (from.kind === 'struct' && to.kind === 'struct') return this.rows(from.fields, to.fields, column);
    if (from.kind === 'array' && to.kind === 'array') {
      const element = this.values(from.element, to.element, column);
      return (items) => (items as Row).map(element);
    }
    if (from.kind !== 'map' || to.kind !== 'map') return undefined;
    const [key, value] = [this.values(from.key, to.key, column), this.values(from.value, to.value, column)];
    return (entries) => (entries as Row[]).map((entry) => [key(entry[0]!), value(entry[1]!)]);
  }

  private scalar(value: Value, from: DataType, to: DataType, column: string): Value {
    if (from.kind === 'float' && to.kind === 'double') return value;
    const text = scalarText(value, from, this.timeZone)!;
    const converted = parseScalar(isIntegral(to) ? text.replace(/\.0+$/, '') : text, to, this.timeZone);
    if (converted === undefined) this.misfits.add(column, to, 'null', text);
    else if (isRounded(text, converted, to)) this.misfits.add(column, to, 'rounded', text);
    return converted ?? null;
  }
}

/** Joins files that carry their own types, by column name, and reads them as the context's columns if it has any. */
export function mergeTables(tables: readonly Table[], reading: Reading, context: ReadContext): Content {
  const { findings, columns: wanted } = context;
  const clashes = new Set<string>();
  const found = tables
    .map(({ columns }) => columns)
    .reduce((all, next) => unite(all, next, (name) => clashes.add(name)));
  for (const column of wanted ? [] : clashes) {
    const message = `${column} has different types in different files, so it is read as string, which keeps them all.`;
    findings.push({ id: 'mixed-types', severity: 'warning', message, place: { column } });
  }
  const columns = wanted ?? found;
  const converter = new Converter(context.timeZone);
  const rows = tables.flatMap((table) =>
    table.columns === columns ? table.rows : (table.rows.map(converter.rows(table.columns, columns)) as Row[]),
  );
  findings.push(...(wanted ? unmatchedColumns(wanted, found) : []), ...converter.misfits.findings());
  return { columns, reading, data: { count: rows.length, rows: (limit) => rows.slice(0, limit) } };
}
