import { printType } from '../schema/type-text';
import { childrenOf, type Expression } from './tree';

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
