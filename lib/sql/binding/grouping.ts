import { roleOf } from '../functions/registry';
import { identities } from '../identities';
import { SqlError } from '../problems';
import { mapChildren, referenceTo, type Call, type Expression, type Relation } from '../tree';

export const isAggregateCall = (node: Expression): node is Call =>
  node.kind === 'call' && !node.over && roleOf(node) === 'aggregate';

/** Rewrites expressions to read a relation whose columns are `available`, which grows by each aggregate met. */
export function readingFrom(
  available: Expression[],
  reject: (name: string) => string,
): (node: Expression) => Expression {
  const identity = identities();
  const positions = new Map(available.map((node, at) => [identity(node), at]));
  return function rewrite(node: Expression): Expression {
    if (node.kind === 'literal') return node;
    if (isAggregateCall(node) && !positions.has(identity(node)))
      positions.set(identity(node), available.push(node) - 1);
    const index = positions.get(identity(node));
    if (index !== undefined) return referenceTo({ ...node, name: `_group${index}` }, index, node);
    if (node.kind === 'column') throw new SqlError('sql-not-grouped', reject(node.name), node);
    return mapChildren(node, rewrite);
  };
}

export function extractAggregates(
  input: Relation,
  keys: Expression[],
  expressions: Expression[],
): [Relation, Expression[]] {
  const available = [...keys];
  const rewrite = readingFrom(
    available,
    (name) => `${name} is neither in GROUP BY nor inside an aggregate. Group by it, or use max(${name}) or the like.`,
  );
  const rest = expressions.map((expression) => rewrite(expression));
  const columns = available.map(({ type, nullable }, at) => ({ name: `_group${at}`, type, nullable }));
  return [{ kind: 'aggregate', input, keys, calls: available.slice(keys.length) as Call[], columns }, rest];
}
