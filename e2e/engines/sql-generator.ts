import type { SparkVersion } from '../../lib/hudi/releases';
import { printType } from '../../lib/schema/type-text';
import type { DataType } from '../../lib/schema/types';
import { analyzeSql } from '../../lib/sql';
import { queryFor, sampleContext } from '../../lib/sql/answers/answer';
import { FUNCTIONS, isEvaluable, roleOf } from '../../lib/sql/functions/registry';
import { sparkFunctions } from '../../lib/sql/functions/spark-names';
import { acceptedAs, parametersOf, type Parameter } from '../../lib/sql/typing/signatures';

const words = (text: string): string[] => text.split(' ; ');

const LITERALS = words(
  "0 ; 1 ; 2 ; 3 ; -1 ; 7 ; 100 ; 1000L ; 2.5 ; -0.125 ; 0.1D ; 1.5F ; 12345678901.123456789 ; true ; '' ; 'a' ; 'o' ; ',' ; '12' ; ' 1.5' ; '2024-01-31' ; DATE '2000-02-29' ; TIMESTAMP '1965-07-04 12:30:45.678' ; INTERVAL 1 DAY ; INTERVAL 90 MINUTES ; INTERVAL 13 MONTHS ; addr.zip ; addr.city ; items.qty",
);

/** Arguments that mean something only in certain forms, by the name of the parameter. */
const FORMS: Record<string, string[]> = {
  'like pattern': words("'%o%' ; '_' ; '1%' ; '%\\\\_%'"),
  'date pattern': words(
    "'yyyy-MM-dd' ; 'yyyy-MM-dd HH:mm:ss' ; 'yyyyMMdd' ; 'yyyy-M-d' ; 'yyyy' ; 'dd/MM/yy hh:mm a' ; 'yyyy-MM-dd HH:mm:ss.SSSSSS' ; 'HH' ; 'MMM d' ; 'yyyy-MM-dd[ HH:mm:ss]'",
  ),
  pattern: words(
    "'o' ; '(\\\\d+)' ; '^(.)' ; '(\\\\w+)\\\\W' ; '([a-e]|l+)$' ; '(-|:)' ; '(.*?),' ; '(\\\\S)\\\\b' ; '(0*)'",
  ),
  zone: words("'UTC' ; 'America/Los_Angeles' ; 'Europe/London' ; 'Australia/Lord_Howe' ; '-03:30'"),
  unit: words("'year' ; 'MM' ; 'week' ; 'quarter' ; 'day' ; 'hour' ; 'second'"),
  field: words("'year' ; 'dow' ; 'week' ; 'minute' ; 'seconds'"),
  path: words("'$' ; '$.a' ; '$.b.d' ; '$[0]' ; '$.city' ; '$[*].sku'"),
  schema: words(
    "'a int, b string' ; 'city string, zip double, geo struct<lat:float>' ; 'array<string>' ; 'map<string,string>'",
  ),
  format: words("'%s' ; '%4d|%s' ; '%.3f'"),
  places: words('0 ; 1 ; 2 ; 5 ; -1 ; -3'),
  charset: ["'UTF-8'"],
  weekday: words("'TU' ; 'friday'"),
  ...Object.fromEntries(
    ['length', 'times', 'position', 'group', 'limit', 'start', 'part', 'count'].map((name) => [
      `${name}: int`,
      words('n ; id ; 1 ; 2 ; 0 ; -2'),
    ]),
  ),
  'from_base: int': words('10 ; 16 ; 36'),
  'to_base: int': words('2 ; 16 ; -10'),
  'bits: int': words('256 ; 0 ; n ; 384'),
};

/** Syntax that is no plain call. A # stands for any expression, and @ for another of the first one's type. */
const TEMPLATES = [
  ...'+ - * / % div = <=> < >= <> || &'.split(' ').flatMap((operator) => [`(# ${operator} #)`, `(# ${operator} @)`]),
  ...'+ - * / % div'.split(' ').flatMap((operator) => [`(~ ${operator} ~)`, `(~ ${operator} ~)`]),
  ...words(
    '(- #) ; (NOT #) ; (# IS NULL) ; (# IN (@, #)) ; (# BETWEEN @ AND #) ; CASE WHEN flag THEN # ELSE # END ; CASE # WHEN @ THEN # END ; (# AND @) ; (# OR flag)',
  ),
  ...words(
    "nums[#] ; attrs[#] ; transform(nums, x -> x + #) ; filter(tags, x -> x > #) ; (# LIKE '%o_') ; timestampadd(DAY, n, #) ; timestampadd(MINUTE, small, #) ; timestampadd(QUARTER, n, #) ; timestampdiff(YEAR, #, ts) ; timestampdiff(DAY, ts, #) ; (ts + #) ; (day - #)",
  ),
  ...'boolean tinyint smallint int bigint float double decimal(7,3) decimal(38,10) string string binary date timestamp timestamp_ntz'
    .split(' ')
    .flatMap((type) => [`CAST(# AS ${type})`, `try_cast(# AS ${type})`]),
];

interface Typed {
  sql: string;
  type: DataType;
}

const MAX_LENGTH = 90;
/** How often an argument ignores its parameter's type, to try implicit casts and rejections. */
const CARELESSNESS = 0.15;

/**
 * Expressions over the sample, built from the registry's signatures, so that a new function is tried with no more ado.
 * Each well-typed one may become an argument of later ones. The ill-typed ones on the way are yielded too.
 */
export function* generateExpressions(
  seed: number,
  spark: SparkVersion,
): Generator<{ sql: string; wellTyped: boolean }> {
  let state = seed;
  function random(): number {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  }
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)]!;

  const context = sampleContext(spark);
  const analyze = (sql: string): ReturnType<typeof analyzeSql> => analyzeSql(queryFor(sql), context);
  const columns: Typed[] = context.columns.map(({ name, type }) => ({ sql: name, type }));
  const leaves = [...columns, ...columns, ...LITERALS.map((sql) => ({ sql, type: analyze(sql).columns![0]!.type }))];
  const built: Typed[] = [];
  const names = sparkFunctions(context).filter((name) => {
    const found = FUNCTIONS.get(name);
    return (
      found &&
      roleOf(found) === 'scalar' &&
      isEvaluable(found) &&
      !found.definition.lambda &&
      !/^(case|in|between|and|or|not|extract|raise_error|div)$/.test(name)
    );
  });

  function operand(suits: (type: DataType) => boolean = () => true): Typed {
    const candidates = (random() < 0.35 ? built.slice(-300) : []).filter(({ type }) => suits(type));
    return pick(candidates.length > 0 ? candidates : leaves.filter(({ type }) => suits(type))) ?? pick(leaves);
  }

  function argument({ name, accepts }: Parameter, functionName: string, first?: Typed): Typed {
    const dialect = /date|time/.test(functionName) ? 'date ' : /^i?like$/.test(functionName) ? 'like ' : '';
    const forms = FORMS[dialect + name] ?? FORMS[`${name}: ${accepts[0]}`] ?? FORMS[name];
    if (forms) return { sql: pick(forms), type: { kind: 'void' } };
    if (random() < CARELESSNESS) return operand();
    const like = first?.type.kind === 'array' && name === 'item' ? first.type.element : first?.type;
    if (accepts[0] === 'any' && like && random() < 0.6) return operand(({ kind }) => kind === like.kind);
    return operand(
      (type) =>
        acceptedAs(
          type,
          accepts.map((wanted) => wanted.replace(/<.*/, '')),
          false,
          true,
        ) !== undefined,
    );
  }

  function call(): string {
    const name = pick(names);
    const args: Typed[] = [];
    for (const parameter of parametersOf(FUNCTIONS.get(name)!.definition.takes)) {
      // ESCAPE is syntax, and no argument of like().
      if (parameter.name === 'escape' || (parameter.optional && args.length > 0 && random() < 0.5)) break;
      for (let count = parameter.repeats ? 2 : 1; count > 0; count--) args.push(argument(parameter, name, args[0]));
    }
    return `${name}(${args.map(({ sql }) => sql).join(', ')})`;
  }

  function fromTemplate(): string {
    let first: Typed | undefined;
    return pick(TEMPLATES).replace(/[#@~]/g, (hole) => {
      const next = operand((type) =>
        hole === '~'
          ? /int|float|double|decimal/.test(type.kind)
          : hole === '#' || printType(type) === printType(first!.type),
      );
      first ??= next;
      return next.sql;
    });
  }

  for (const seen = new Set<string>(); ;) {
    const sql = random() < 0.6 ? call() : fromTemplate();
    if (seen.size === seen.add(sql).size) continue;
    const { status, columns: made } = analyze(sql);
    if (status === 'ok' && sql.length < MAX_LENGTH) built.push({ sql, type: made![0]!.type });
    if (status !== 'cannot-preview') yield { sql, wellTyped: status === 'ok' };
  }
}
