import { sourceColumnsOf, timeZoneOf } from '@/lib/design/query';
import { printType } from '@/lib/schema/type-text';
import type { Column } from '@/lib/schema/types';
import type { Table } from '@/lib/schema/values';
import { readSample, type Progress, type ReadOptions, type Sample } from '@/lib/source';
import type { Request } from './tasks';

type OnProgress = (progress: Progress) => void;

/** One sample at a time, since it may be large. */
let last: { key: string; columns: string; recognised: boolean; sample: Sample } | null = null;

const keyOf = ({ sample, design }: Request): string => JSON.stringify([sample, timeZoneOf(design)]);
const signatureOf = (columns: Column[]): string =>
  JSON.stringify(columns.map(({ name, type }) => [name, printType(type)]));

async function read(request: Request, options: ReadOptions): Promise<Sample> {
  const { corrections: reading, table, maxRows } = request.sample;
  last = null;
  const sample = await readSample(request.files, {
    reading,
    table,
    maxRows,
    timeZone: timeZoneOf(request.design),
    ...options,
  });
  last = {
    key: keyOf(request),
    columns: signatureOf(options.columns ?? sample.columns),
    recognised: !options.columns,
    sample,
  };
  return sample;
}

/** With the columns that the files themselves suggest. */
export async function readAsRecognised(request: Request, onProgress: OnProgress): Promise<Sample> {
  return last?.key === keyOf(request) && last.recognised ? last.sample : read(request, { onProgress });
}

/** With the design's columns, whose types the user may have changed. */
export async function readAsDesigned(request: Request, onProgress: OnProgress): Promise<Sample> {
  const columns = sourceColumnsOf(request.design);
  if (last?.key === keyOf(request) && last.columns === signatureOf(columns)) return last.sample;
  return read(request, { onProgress, columns, earlier: request.design.source.reading });
}

const byFile = new WeakMap<Sample, Table[]>();

/** The rows of each file apart, read as the whole sample was. */
export async function tablesByFile({ files, design }: Request, whole: Sample): Promise<Table[]> {
  if (files.length === 1) return [whole.table()];
  if (!byFile.has(whole)) {
    const { reading, columns, tableName } = whole;
    const tables: Table[] = [];
    let maxRows = whole.rowCount;
    for (const file of files) {
      if (maxRows <= 0) break;
      const part = await readSample([file], {
        reading,
        columns,
        table: tableName ?? undefined,
        maxRows,
        timeZone: timeZoneOf(design),
      });
      if (part.rowCount > 0) tables.push(part.table());
      maxRows -= part.rowCount;
    }
    byFile.set(whole, tables);
  }
  return byFile.get(whole)!;
}
