import { plural } from '../../schema/quantities';
import type { StructType } from '../../schema/types';
import { findFunction, roleOf } from '../functions/registry';
import { SqlError } from '../problems';
import type { CallSyntax, Name, Syntax } from '../syntax/tree';
import type { Call, Relation } from '../tree';
import { bindExpression, misplaced } from './expressions';
import type { Scope } from './scope';

export function isGenerator(syntax: Syntax): syntax is CallSyntax {
  const found = syntax.kind === 'call' && findFunction(syntax.name.text.toLowerCase());
  return Boolean(found) && roleOf(found as { name: string }) === 'generator';
}

export function bindGenerator(
  input: Relation,
  syntax: CallSyntax,
  aliases: Name[],
  outerView: boolean,
  scope: Scope,
): Relation {
  const call = bindExpression(syntax, { ...scope, layers: [scope.input], clause: 'a generator' }) as Call;
  if (!isGenerator(syntax)) throw misplaced('LATERAL VIEW needs a function that makes rows, such as explode.', syntax);
  const { fields } = call.type as StructType;
  if (aliases.length > 0 && aliases.length !== fields.length) {
    const message = `${call.written} makes ${plural(fields.length, 'column')}, so it needs as many names, not ${aliases.length}.`;
    throw new SqlError('sql-argument-count', message, { start: aliases[0]!.start, end: aliases.at(-1)!.end });
  }
  const outer = outerView || call.written.endsWith('_outer');
  const made = fields.map((field, at) => ({
    ...field,
    name: aliases[at]?.text ?? field.name,
    nullable: field.nullable || outer,
  }));
  return { kind: 'generate', input, call, outer, columns: [...input.columns, ...made] };
}
