import { zoneNamed, type Zone } from '../../schema/time-zones';
import type { DataType } from '../../schema/types';
import { scalarText } from '../../schema/value-text';
import type { Row, Value } from '../../schema/values';
import { isAnsi, type SqlContext } from '../context';
import { fail, TooLarge, type Remedy } from '../problems';
import type { Expression } from '../tree';

/** Work is counted in steps: a character is one, and a cell or an item of a list is several. */
export const STEPS_PER_CELL = 8;
/** About a second of work, or a few hundred MB at worst. */
const BASE_STEPS = 100_000_000;
/** A larger sample earns more, so that only work out of all proportion to it is stopped. */
const STEPS_PER_SAMPLE_STEP = 40;

export function sizeOf(value: Value, limit = Infinity): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length;
  let size = 0;
  // A list may hold the same list many times over, so the walk itself needs an end.
  if (Array.isArray(value))
    for (const item of value) if ((size += STEPS_PER_CELL + sizeOf(item, limit - size)) > limit) break;
  return size;
}

/** Text that a cast or a date pattern could not read. */
export interface Misfit {
  text: string;
  /** Such as "is not a date". */
  problem: string;
  remedies: Remedy[];
}

export interface MisfitCount extends Misfit {
  count: number;
  row: number;
  /** The query asked for NULL, with try_cast or the like. */
  tried: boolean;
}

/** One evaluation of a query. */
export class Run {
  readonly ansi: boolean;
  readonly zone: Zone;
  /** The values of lambda parameters, by id. */
  readonly variables: Value[] = [];
  readonly misfits = new Map<Expression, MisfitCount>();
  /** Nodes whose NULL the query deals with. */
  readonly expectedNulls = new Set<Expression>();
  /** The sample row that is being worked on. */
  row = 0;
  /** Whether a cell may hold a failure in place of a value. */
  hasFailures = false;
  private steps: number;

  constructor(
    readonly context: SqlContext,
    private uncounted: Row[] = [],
    steps = BASE_STEPS,
  ) {
    this.ansi = isAnsi(context);
    this.zone = zoneNamed(context.timeZone);
    this.steps = steps;
  }

  spend(steps: number, what = 'it makes far more data or work than the sample holds'): void {
    if ((this.steps -= steps) >= 0) return;
    this.steps += STEPS_PER_SAMPLE_STEP * sizeOf(this.uncounted);
    this.uncounted = [];
    if (this.steps < 0) throw new TooLarge(what);
  }

  spendOn(value: Value): Value {
    this.spend(sizeOf(value, BASE_STEPS));
    return value;
  }

  text(value: Value, type: DataType): string {
    return scalarText(value, type, this.context.timeZone, this.ansi) ?? 'NULL';
  }

  /** What goes wrong in ANSI mode and gives NULL outside it. */
  nullOrFail(message: string): null {
    return this.ansi ? fail(message) : null;
  }

  countMisfit(node: Expression, misfit: Misfit, tried: boolean): null {
    const known = this.misfits.get(node);
    if (known) known.count++;
    else if (!this.expectedNulls.has(node)) this.misfits.set(node, { ...misfit, count: 1, row: this.row, tried });
    return null;
  }
}
