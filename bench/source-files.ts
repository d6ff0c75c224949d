import { appendFile, readFile, writeFile } from 'node:fs/promises';

const HEADER =
  'order_id,customer_id,session,status,country,quantity,amount,discount,is_gift,placed_at,ship_date,note\n';
const STATUSES = ['new', 'paid', 'packed', 'shipped', 'returned'];
const COUNTRIES = ['DE', 'FR', 'US', 'JP', 'BR', 'IN', 'GB', 'KE'];
const WORDS = ['leave', 'at', 'door', 'call', 'first', 'fragile', 'after', 'six', 'back', 'gate', 'ring', 'twice'];
const START = Date.UTC(2025, 0, 1);

/** Twelve columns of orders, about 135 bytes a row. Four of them hold nearly as many values as rows. */
export async function writeOrders(path: string, rows: number): Promise<void> {
  let state = 1;
  const below = (limit: number) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const pick = (items: string[]) => items[below(items.length)]!;
  const hex = () =>
    below(2 ** 30)
      .toString(16)
      .padStart(8, '0');
  const row = (index: number) => {
    const placed = START + index * 7000 + below(7000);
    return [
      1_000_000_000 + index,
      1 + below(20_000),
      `s-${hex()}${hex()}`,
      pick(STATUSES),
      pick(COUNTRIES),
      1 + below(12),
      (below(500_000) / 100).toFixed(2),
      below(4) === 0 ? below(400) / 1000 : '',
      below(10) === 0,
      new Date(placed).toISOString().replace('T', ' ').slice(0, -1),
      new Date(placed + below(5) * 86_400_000).toISOString().slice(0, 10),
      `"${pick(WORDS)} ${pick(WORDS)}, ${pick(WORDS)} ${pick(WORDS)}"`,
    ].join();
  };
  await writeFile(path, HEADER);
  for (let from = 0; from < rows; from += 50_000) {
    await appendFile(
      path,
      `${Array.from({ length: Math.min(50_000, rows - from) }, (_, at) => row(from + at)).join('\n')}\n`,
    );
  }
}

/** Repeats a file's rows until it has at least this many bytes. */
export async function repeatRows(from: string, to: string, bytes: number): Promise<void> {
  const rows = (await readFile(from)).subarray(HEADER.length);
  await writeFile(to, HEADER);
  for (let written = 0; written < bytes; written += rows.length) await appendFile(to, rows);
}
