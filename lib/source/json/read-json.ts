import type { Row } from '../../schema/values';
import { findChangeStream } from '../changes/change-stream';
import { Misfits, unmatchedColumns } from '../misfits';
import type { FormatReader } from '../reader';
import { Refusal } from '../refusal';
import { parseRecord, type JsonObject } from './parse-json';
import { scanRecords, type Layout } from './records';
import { Shape } from './shape';
import { RowBuilder } from './to-value';

export const readJson: FormatReader = async (inputs, context) => {
  const { quota, findings, columns: wanted, timeZone, stated, earlier } = context;
  const shape = new Shape(true);
  // Records are kept as text, a fraction of the size of their trees, and parsed again when rows are asked for.
  const all: string[] = [];
  const layouts: Layout[] = [];
  function keep(record: JsonObject, text: string): boolean {
    if (!quota.take(text.length)) return false;
    shape.observe(record);
    all.push(text);
    return true;
  }
  for (const input of quota.share(inputs)) layouts.push(await scanRecords(input, keep, context));

  // A batch for a design is plain rows: the design's own SQL unwraps them.
  const isBatch = wanted && earlier.envelope && earlier.envelope !== 'none';
  const stream = isBatch ? undefined : findChangeStream(all, context);
  const envelope = stream?.envelope ?? (isBatch ? earlier.envelope : stated.envelope === 'none' && 'none');
  const texts = stream?.texts ?? all;
  const found = stream?.columns ?? shape.columns(wanted ? [] : findings);
  if (found.length === 0 && (!wanted || findings.length > 0)) {
    throw new Refusal('no-records', `${inputs[0]!.name} holds no JSON object with fields.`, { file: inputs[0]!.name });
  }

  const columns = wanted ?? found;
  const build = (builder: RowBuilder, limit: number): Row[] =>
    texts.slice(0, limit).map((text) => builder.row(parseRecord(text), columns));
  let rows = (limit: number) => build(new RowBuilder(timeZone), limit);
  if (wanted ?? stream) {
    const misfits = new Misfits();
    const checked = build(new RowBuilder(timeZone, misfits), Infinity);
    // Which fields a message has depends on its kind, so a batch may lack some.
    if (wanted && !isBatch && checked.length > 0) findings.push(...unmatchedColumns(wanted, found));
    findings.push(...misfits.findings());
    rows = (limit) => checked.slice(0, limit);
  }
  return {
    tables: stream?.tables,
    tableName: stream?.tableName,
    patch: stream?.patch,
    columns,
    reading: { format: 'json', ...inputs[0]!.reading, layout: layouts[0], ...(envelope && { envelope }) },
    data: { count: texts.length, rows },
  };
};
