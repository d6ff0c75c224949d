import { arithmetic } from './arithmetic';
import { comparisons } from './comparisons';
import { conditionals } from './conditionals';
import { dateFields } from './date-fields';
import { dateMath } from './date-math';
import type { FunctionDefinition } from './definition';
import { lambdas } from './lambdas';
import { maps } from './maps';
import { strings } from './strings';
import { structs } from './structs';
import { volatile } from './volatile';
import { timeConversions } from './time-conversions';

const FAMILIES = [
  arithmetic,
  comparisons,
  conditionals,
  dateFields,
  dateMath,
  timeConversions,
  strings,
  structs,
  maps,
  lambdas,
  volatile,
];

export interface RegisteredFunction {
  /** The first of its names. */
  name: string;
  definition: FunctionDefinition;
}

export const FUNCTIONS: ReadonlyMap<string, RegisteredFunction> = new Map(
  FAMILIES.flatMap((family) => Object.entries(family)).flatMap(([key, definition]) => {
    const names = key.split(', ');
    return names.map((name) => [name, { name: names[0]!, definition }] as const);
  }),
);

export const findFunction = (name: string): RegisteredFunction | undefined => FUNCTIONS.get(name);

export const definitionOf = ({ name }: { name: string }): FunctionDefinition => FUNCTIONS.get(name)!.definition;

export function roleOf(call: { name: string }): 'scalar' | 'aggregate' | 'window' | 'generator' {
  const { aggregate, window, generate } = definitionOf(call);
  return aggregate ? 'aggregate' : window ? 'window' : generate ? 'generator' : 'scalar';
}

export function isEvaluable(call: { name: string }): boolean {
  const { value, prepare, lazy } = definitionOf(call);
  return Boolean(value ?? prepare ?? lazy) || roleOf(call) !== 'scalar';
}
