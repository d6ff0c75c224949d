import { isNested, type DataType } from '../../schema/types';
import { scalarText } from '../../schema/value-text';
import type { Row, Value } from '../../schema/values';
import { refuse } from './refusal';
import { cast, flinkString, structOf } from './text';

export function renderLiteral(value: Value, type: DataType): string {
  if (type.kind === 'interval') refuse('an interval');
  if (value === null) return cast('NULL', type);
  if (type.kind === 'struct')
    return structOf(
      type.fields.map((field, at) => renderLiteral((value as Row)[at]!, field.type)),
      type,
    );
  if (type.kind === 'array' && (value as Row).length > 0) {
    return cast(`ARRAY[${(value as Row).map((item) => renderLiteral(item, type.element)).join(', ')}]`, type);
  }
  if (isNested(type) || type.kind === 'binary') refuse(`a constant ${type.kind}`);
  const text = scalarText(value, type, 'UTC')!;
  switch (type.kind) {
    case 'string':
      return flinkString(text);
    case 'boolean':
      return text.toUpperCase();
    case 'int':
      return text.startsWith('-') ? `(${text})` : text;
    case 'date':
    case 'timestamp':
    case 'timestamp_ntz':
      if (!/^\d{4}-/.test(text)) refuse('a year that has not four digits');
      return type.kind === 'date' ? `DATE '${text}'` : cast(`TIMESTAMP '${text}'`, type);
    case 'decimal':
      // Flink's parser takes no number above the range of a bigint.
      return cast(text.length > 18 ? `'${text}'` : text, type);
    default:
      return /^-?\d/.test(text) && text !== '-0.0' ? cast(text, type) : refuse(`the constant ${text}`);
  }
}
