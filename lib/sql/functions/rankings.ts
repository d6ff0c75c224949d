import type { Value } from '../../schema/values';
import type { Expression } from '../tree';
import { canCast, convert } from '../typing/casts';
import { briefType, sameType } from '../typing/data-types';
import { acceptedAs } from '../typing/signatures';
import { requireConstant, type CallSite, type Family, type FunctionDefinition, type WindowPlace } from './definition';

const ranking = (returns: string, shown: string, value: (place: WindowPlace) => Value): FunctionDefinition => ({
  takes: '',
  returns,
  shown,
  window: () => value,
});

const positiveAt =
  (at: number) =>
  (args: Expression[], site: CallSite): Expression[] =>
    (requireConstant(args[at]!, site, 'its number') as number) > 0
      ? args
      : site.reject(`${site.name} needs a number from 1 up.`, args[at]);

const neighbour = (direction: 1 | -1): FunctionDefinition => ({
  takes: 'value: any, offset: int = 1, fallback: any = NULL',
  coerce([value, offset, fallback], site) {
    requireConstant(offset!, site, 'the offset');
    const { type } = value!;
    const fits =
      sameType(fallback!.type, type) ||
      fallback!.type.kind === 'void' ||
      (acceptedAs(fallback!.type, [type.kind], site.ansi) ?? type.kind === 'decimal');
    if (!fits || !canCast(fallback!.type, type, site.ansi))
      site.reject(`${site.name} needs ${briefType(type)} for its fallback.`, fallback);
    return [value!, offset!, convert(fallback!, type)];
  },
  returns: 'first',
  window:
    ({ ignoreNulls }) =>
    ({ index, values }) => {
      const [, offset, fallback] = values[index]!;
      const step = direction * Math.sign(offset as number);
      let at = ignoreNulls ? index : index + direction * (offset as number);
      for (let left = ignoreNulls ? Math.abs(offset as number) : 0; left > 0 && values[at];)
        if (values[(at += step)]?.[0] !== null) left--;
      return values[at] ? values[at]![0]! : fallback!;
    },
});

export const rankings: Family = {
  row_number: ranking('int', 'row_number', ({ index }) => index + 1),
  rank: ranking('int', 'RANK', ({ firstPeer }) => firstPeer + 1),
  dense_rank: ranking('int', 'DENSE_RANK', ({ peerGroup }) => peerGroup + 1),
  percent_rank: ranking('double', 'PERCENT_RANK', ({ firstPeer, values }) =>
    firstPeer === 0 ? 0 : firstPeer / (values.length - 1),
  ),
  cume_dist: ranking('double', 'cume_dist', ({ lastPeer, values }) => (lastPeer + 1) / values.length),
  ntile: {
    takes: 'buckets: int = 1',
    exact: true,
    coerce: positiveAt(0),
    returns: 'int',
    window:
      () =>
      ({ index, values }) => {
        const buckets = values[index]![0] as number;
        const [size, larger] = [Math.floor(values.length / buckets), values.length % buckets];
        return 1 + Math.floor(index < larger * (size + 1) ? index / (size + 1) : (index - larger) / size);
      },
  },
  lag: neighbour(-1),
  lead: neighbour(1),
  nth_value: {
    takes: 'value: any, position: int',
    coerce: positiveAt(1),
    returns: 'first',
    nullable: true,
    aggregate:
      ({ ignoreNulls }) =>
      () => {
        let count = 0;
        let picked: Value = null;
        return {
          add([value, position]) {
            if ((value !== null || !ignoreNulls) && ++count === position) picked = value!;
          },
          result: () => picked,
        };
      },
  },
};
