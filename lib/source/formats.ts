import type { Format } from '../design/reading';
import { hasMagic } from './input/bytes';
import type { Input } from './input/input';
import type { FormatReader } from './reader';
import { Refusal } from './refusal';

interface FormatEntry {
  label: string;
  /** `text` is the start of the file, past any spaces and comments. */
  recognises(text: string, bytes: Uint8Array): boolean;
  load(): Promise<FormatReader>;
}

/** In the order in which they are tried. Each reader loads when it is first needed. */
export const FORMAT_TABLE: Partial<Record<Format, FormatEntry>> = {
  json: {
    label: 'JSON',
    recognises: (text) => /^(?:\{\s*["}]|\[\s*(?:[[{\]]|$))/.test(text),
    load: async () => (await import('./json/read-json')).readJson,
  },
  csv: {
    label: 'CSV',
    recognises: () => true,
    load: async () => (await import('./csv/read-csv')).readCsv,
  },
};

const UNREADABLE: [magic: string, what: string][] = [
  ['PK\x03\x04', 'a zip archive or an Excel workbook. Unzip it, or save the sheet as CSV'],
  ['\xD0\xCF\x11\xE0', 'an Excel workbook. Save the sheet as CSV'],
  ['\x28\xB5\x2F\xFD', 'compressed with Zstandard. Decompress it, or use gzip'],
  ['BZh91AY', 'compressed with bzip2. Decompress it, or use gzip'],
  ['\xFD7zXZ', 'compressed with xz. Decompress it, or use gzip'],
  ['PGDMP', "an archive of pg_dump's. Run pg_restore --schema-only -f schema.sql on it"],
];

function refuseBinary({ name: file, head, headText }: Input): void {
  const known = UNREADABLE.find(([magic]) => hasMagic(head, magic))?.[1];
  const start = headText.slice(0, 4000);
  // Hive separates with the codes 1 to 3.
  const controls = start.replace(/[^\0\x04-\x08\x0E-\x19\x1C-\x1F]/g, '').length;
  if (!known && controls <= start.length / 100) return;
  const what = hasMagic(head, 'ORC')
    ? "an ORC file. Paste its table's DESCRIBE or printSchema output instead"
    : (known ?? 'not text, Parquet or Avro');
  throw new Refusal('not-recognised', `${file} is ${what}.`, { file });
}

export function recognise(input: Input): Format {
  const text = input.headText.slice(0, 200_000).replace(/^(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/, '');
  const [format] = Object.entries(FORMAT_TABLE).find(([, entry]) => entry.recognises(text, input.head))!;
  if (format === 'csv') refuseBinary(input);
  return format as Format;
}
