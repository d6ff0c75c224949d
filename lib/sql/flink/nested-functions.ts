import type { Rendering } from './call-site';
import { structOf } from './text';

/** `first` is the position that Spark gives to an array's first item. Flink's is 1, and past the end it gives NULL. */
const item =
  (first: number): Rendering =>
  ({ arg, typeOf, constant }) => {
    if (typeOf(0).kind === 'map') return `${arg(0)}[${arg(1)}]`;
    const position = constant(1);
    return typeof position === 'number' && position >= first ? `${arg(0)}[${position - first + 1}]` : undefined;
  };

export const NESTED_FUNCTIONS: Record<string, Rendering> = {
  named_struct: ({ call, arg }) =>
    structOf(
      call.args.flatMap((_, at) => (at % 2 === 1 ? arg(at) : [])),
      call.type,
    ),
  '[]': item(0),
  element_at: item(1),
  size: ({ arg, call }) => (call.nullable ? `CARDINALITY(${arg(0)})` : `COALESCE(CARDINALITY(${arg(0)}), -1)`),
};
