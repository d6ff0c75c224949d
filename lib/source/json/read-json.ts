import type { Row } from '../../schema/values';
import { Misfits, unmatchedColumns } from '../misfits';
import type { FormatReader } from '../reader';
import { Refusal } from '../refusal';
import { JsonParser, type JsonObject } from './parse-json';
import { scanRecords, type Layout } from './records';
import { Shape } from './shape';
import { RowBuilder } from './to-value';

export const readJson: FormatReader = async (inputs, context) => {
  const { quota, findings, columns: wanted, timeZone } = context;
  const shape = new Shape(true);
  // Records are kept as text, a fraction of the size of their trees, and parsed again when rows are asked for.
  const texts: string[] = [];
  const layouts: Layout[] = [];
  function keep(record: JsonObject, text: string): boolean {
    if (!quota.take(text.length)) return false;
    shape.observe(record);
    texts.push(text);
    return true;
  }
  for (const input of quota.share(inputs)) layouts.push(await scanRecords(input, keep, context));

  const found = shape.columns(wanted ? [] : findings);
  if (found.length === 0 && (!wanted || findings.length > 0)) {
    throw new Refusal('no-records', `${inputs[0]!.name} holds no JSON object with fields.`, { file: inputs[0]!.name });
  }
  const columns = wanted ?? found;
  const build = (builder: RowBuilder, limit: number): Row[] =>
    texts.slice(0, limit).map((text) => builder.row(new JsonParser(text).value() as JsonObject, columns));
  let rows = (limit: number) => build(new RowBuilder(timeZone), limit);
  if (wanted) {
    const misfits = new Misfits();
    const all = build(new RowBuilder(timeZone, misfits), Infinity);
    findings.push(...(all.length > 0 ? unmatchedColumns(wanted, found) : []), ...misfits.findings());
    rows = (limit) => all.slice(0, limit);
  }
  return {
    columns,
    reading: { format: 'json', ...inputs[0]!.reading, layout: layouts[0] },
    data: { count: texts.length, rows },
  };
};
