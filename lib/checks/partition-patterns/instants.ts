import { grainOfName, namesPartition, namesTime } from '../../advice/suggest/names';
import { unusedName } from '../../advice/suggest/suggestion';
import { offering, type Finding, type Fix } from '../../schema/findings';
import { isTimestamp, type Column } from '../../schema/types';
import { datePartition } from '../../sql/recipes';
import type { Check } from '../check';
import { columnsOf } from '../fields/columns-of';
import { sqlFix } from '../fixes';
import { callsBehind } from './calls';

const EPOCH_UNITS = { millis: 'milliseconds', seconds: 'seconds', micros: 'microseconds' } as const;
type Unit = keyof typeof EPOCH_UNITS;

const looksLikeEpoch = ({ name, type }: Column): boolean =>
  type.kind === 'bigint' && namesTime(name) && !grainOfName(name) && !namesPartition(name);

/** Hudi does not round a partition value: each distinct instant gets a folder. */
export const instantAsPartition: Check = (plan) =>
  columnsOf(plan, 'partition')
    .filter((column) => isTimestamp(column.type) || looksLikeEpoch(column))
    .filter(({ name }) => !callsBehind(plan, name).some((call) => /trunc|floor|div|%/.test(call.name)))
    .map(({ name, type }): Finding => {
      const as = unusedName('dt', plan.columns);
      const partition = plan.partition.map((other) => (other === name ? as : other));
      const byDay = (epochUnit?: Unit): Fix =>
        sqlFix(
          plan,
          `Partition by its day${epochUnit ? `, from ${EPOCH_UNITS[epochUnit]}` : ''}`,
          (sql, context) => datePartition(sql, context, { column: name, as, pattern: 'yyyy-MM-dd', epochUnit }),
          { sink: { partition } },
        );
      return {
        id: 'instant-as-partition',
        severity: 'warning',
        message: `${name} ${isTimestamp(type) ? 'is a timestamp' : 'looks like an epoch time'}, so every instant gets a folder of its own. Derive a date column in SQL, and keep ${name} as it is.`,
        place: { field: 'sink.partition', column: name },
        ...offering(...(isTimestamp(type) ? [byDay()] : (Object.keys(EPOCH_UNITS) as Unit[]).map(byDay))),
      };
    });
