import type { ReadReply, ReadRequest } from './source-worker';

/** The little of duckdb-wasm that is used here. Only the benchmark installs it, so its own types are not at hand. */
interface Connection {
  query(sql: string): Promise<{ toArray(): { toJSON(): Record<string, unknown> }[] }>;
}
interface Database {
  instantiate(wasm: string): Promise<void>;
  registerFileHandle(name: string, file: File, protocol: number, directIO: boolean): Promise<void>;
  connect(): Promise<Connection>;
}
interface DuckDB {
  AsyncDuckDB: new (logger: unknown, worker: Worker) => Database;
  VoidLogger: new () => unknown;
  DuckDBDataProtocol: { BROWSER_FILEREADER: number };
}

export type Side = 'tablewright' | 'duckdb';
export type Timed = ReadReply & { milliseconds: number };

let worker: Worker | undefined;
let peer: { module: DuckDB; database: Database; connection: Connection } | undefined;
let runs = 0;

function readWithTablewright(request: ReadRequest): Promise<ReadReply> {
  const reader = (worker ??= new Worker('/source-worker.js', { type: 'module' }));
  return new Promise((resolve, reject) => {
    reader.onmessage = ({ data }: MessageEvent<ReadReply>) => resolve(data);
    reader.onerror = reject;
    reader.postMessage(request);
  });
}

async function startDuckDB(): Promise<NonNullable<typeof peer>> {
  const address = '/duckdb.js';
  const module = (await import(address)) as DuckDB;
  const database = new module.AsyncDuckDB(new module.VoidLogger(), new Worker('/duckdb-browser-eh.worker.js'));
  await database.instantiate(`${location.origin}/duckdb-eh.wasm`);
  const connection = await database.connect();
  // Even with autoloading off, it would ask its maker's server for extensions.
  for (const setting of ['custom_extension_repository', 'autoinstall_extension_repository']) {
    await connection.query(`SET ${setting} = '${location.origin}'`);
  }
  return { module, database, connection };
}

/** Types, nulls, exact distinct counts and ranges. Unlike our reader, it is not asked for the most common values. */
async function readWithDuckDB({ file }: ReadRequest): Promise<ReadReply> {
  const { module, database, connection } = (peer ??= await startDuckDB());
  const name = `sample-${runs++}.csv`;
  await database.registerFileHandle(name, file, module.DuckDBDataProtocol.BROWSER_FILEREADER, true);
  const [row] = (
    await connection.query(
      `SELECT count(*) AS row_count, count(DISTINCT COLUMNS(*)) AS "distinct_\\0", count(COLUMNS(*)) AS "filled_\\0",
         min(COLUMNS(*)) AS "min_\\0", max(COLUMNS(*)) AS "max_\\0" FROM read_csv('${name}')`,
    )
  ).toArray();
  const result = row!.toJSON();
  const distinct = Object.keys(result).flatMap((key) => (key.startsWith('distinct_') ? [Number(result[key])] : []));
  return { rows: Number(result.row_count), distinct };
}

/** Reads the file that is in the page's input. The first call of a side includes its start. */
async function timeRead(side: Side, maxRows?: number): Promise<Timed> {
  const file = document.querySelector('input')!.files![0]!;
  const start = performance.now();
  const reply = await (side === 'duckdb' ? readWithDuckDB : readWithTablewright)({ file, maxRows });
  return { ...reply, milliseconds: performance.now() - start };
}

export type TimeRead = typeof timeRead;
Object.assign(window, { timeRead });
