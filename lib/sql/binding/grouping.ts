import { printType } from '../../schema/type-text';
import { roleOf } from '../functions/registry';
import { SqlError } from '../problems';
import { childrenOf, mapChildren, referenceTo, type Call, type Expression, type Relation } from '../tree';

export const isAggregateCall = (node: Expression): node is Call =>
  node.kind === 'call' && !node.over && roleOf(node) === 'aggregate';

const COMMUTATIVE = ['+', '*', '=', '<=>', 'and', 'or'];

/** Gives the same number to expressions that mean the same, however they were spelt. */
export function identities(): (node: Expression) => number {
  const byNode = new Map<Expression, number>();
  const byShape = new Map<string, number>();
  const variables = new Map<number, string>();
  let depth = 0;

  function label(node: Expression): string {
    switch (node.kind) {
      case 'literal':
        return `${printType(node.type)} ${node.value === null} ${String(node.value)}`;
      case 'cast':
        return `${printType(node.type)} ${node.mode === 'try'}`;
      case 'call':
        return [
          node.name,
          Boolean(node.distinct),
          Boolean(node.ignoreNulls),
          node.args.length,
          node.over && node.start,
        ].join();
      case 'lambda':
        node.parameters.forEach(({ id }, at) => variables.set(id, `${depth} ${at}`));
        return '';
      default:
        return String(node.kind === 'variable' ? variables.get(node.id) : node.index);
    }
  }

  return function identity(node: Expression): number {
    if (!byNode.has(node)) {
      const own = label(node);
      depth += Number(node.kind === 'lambda');
      const children = childrenOf(node).map(identity);
      depth -= Number(node.kind === 'lambda');
      if (node.kind === 'call' && COMMUTATIVE.includes(node.name)) children.sort();
      const shape = `${node.kind}(${children.join()})${own}`;
      if (!byShape.has(shape)) byShape.set(shape, byShape.size);
      byNode.set(node, byShape.get(shape)!);
    }
    return byNode.get(node)!;
  };
}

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
