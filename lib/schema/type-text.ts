import { MAX_NESTING } from './limits';
import { MAX_DECIMAL_PRECISION, SCALAR_KINDS, type Column, type DataType, type ScalarKind } from './types';

export class TypeTextError extends Error {}

const SYNONYMS = new Map<string, ScalarKind>([
  ...SCALAR_KINDS.map((kind) => [kind, kind] as const),
  ['byte', 'tinyint'],
  ['short', 'smallint'],
  ['integer', 'int'],
  ['long', 'bigint'],
  ['real', 'float'],
  ['timestamp_ltz', 'timestamp'],
]);

const fieldName = (name: string): string => (/^[A-Za-z_]\w*$/.test(name) ? name : `\`${name.replaceAll('`', '``')}\``);

/** The type as Spark prints it, except that odd field names are quoted so that the text can be read back. */
export function printType(type: DataType): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'array':
      return `array<${printType(type.element)}>`;
    case 'map':
      return `map<${printType(type.key)},${printType(type.value)}>`;
    case 'struct':
      return `struct<${type.fields.map((field) => `${fieldName(field.name)}:${printType(field.type)}`).join(',')}>`;
    case 'interval':
      return `interval ${type.units}`.trim();
    default:
      return type.kind;
  }
}

/** Reads a type as Spark prints or parses it. Throws a TypeTextError that names the cause. */
export function parseType(text: string): DataType {
  let position = 0;

  function take(pattern: RegExp): RegExpExecArray | null {
    while (/\s/.test(text[position] ?? '')) position++;
    pattern.lastIndex = position;
    const match = pattern.exec(text);
    if (match) position = pattern.lastIndex;
    return match;
  }

  function expect(pattern: RegExp, what: string): RegExpExecArray {
    const match = take(pattern);
    if (match) return match;
    const found = position < text.length ? `"${text.slice(position, position + 20)}"` : 'the end';
    throw new TypeTextError(`Expected ${what} in the type, but found ${found}.`);
  }

  function decimal(): DataType {
    const size = take(/\(\s*(\d+)\s*(?:,\s*(\d+)\s*)?\)/y);
    const precision = Number(size?.[1] ?? 10);
    const scale = Number(size?.[2] ?? 0);
    if (precision < 1 || precision > MAX_DECIMAL_PRECISION || scale > precision) {
      throw new TypeTextError(`A decimal has 1 to 38 digits and a scale within them, not (${precision},${scale}).`);
    }
    return { kind: 'decimal', precision, scale };
  }

  function field(depth: number): Column {
    // Spark prints odd names bare ("+1:bigint"), so anything before a colon is a name.
    const [, quoted, printed, spaced] = expect(/`((?:[^`]|``)*)`\s*:?|([^:,<>`]+):|(\w+)\s/y, 'a field name');
    const name = quoted?.replaceAll('``', '`') ?? (printed ?? spaced!).trim();
    const type = dataType(depth);
    take(/not\s+null\b/iy);
    take(/comment\s+'(?:[^'\\]|\\.)*'/iy);
    return { name, type, nullable: true };
  }

  function struct(depth: number): DataType {
    const fields: Column[] = [];
    if (take(/>/y)) return { kind: 'struct', fields };
    do fields.push(field(depth));
    while (take(/,/y));
    expect(/>/y, '"," or ">"');
    return { kind: 'struct', fields };
  }

  function nested(word: string, depth: number): DataType {
    if (depth > MAX_NESTING) throw new TypeTextError(`The type is nested more than ${MAX_NESTING} deep.`);
    expect(/</y, '"<"');
    if (word === 'struct') return struct(depth);
    const first = dataType(depth);
    if (word === 'map') expect(/,/y, '","');
    const type: DataType =
      word === 'map' ? { kind: 'map', key: first, value: dataType(depth) } : { kind: 'array', element: first };
    expect(/>/y, '">"');
    return type;
  }

  function dataType(depth: number): DataType {
    const word = expect(/\w+/y, 'a type name')[0].toLowerCase();
    const kind = SYNONYMS.get(word);
    if (kind) return { kind };
    if (word === 'decimal' || word === 'dec' || word === 'numeric') return decimal();
    if (word === 'array' || word === 'map' || word === 'struct') return nested(word, depth + 1);
    if (word === 'char' || word === 'varchar') {
      take(/\(\s*\d+\s*\)/y);
      return { kind: 'string' };
    }
    if (word === 'interval') {
      const units = take(/(year|month|day|hour|minute|second)(\s+to\s+\w+)?/iy)?.[0] ?? '';
      return { kind: 'interval', units: units.toLowerCase().replace(/\s+/g, ' ') };
    }
    throw new TypeTextError(`"${word}" is not a Spark type. Try string, bigint, decimal(12,2), date or timestamp.`);
  }

  const type = dataType(0);
  expect(/$/y, 'nothing more');
  return type;
}
