import { asLines, seededDice, timeAt, type Example } from './example';

const ORDERS = 420;
const SECONDS_BETWEEN_ORDERS = 24_000;
/** Some payments are reported after the order has shipped. */
const LATE_ONE_IN = 8;
const LATE_BY_SECONDS = 40 * 86_400;
const STATUSES = ['placed', 'paid', 'shipped'];

function sample(): string {
  const dice = seededDice(20_250_303);
  const changes = Array.from({ length: ORDERS }, (_, order) => {
    const id = `${dice.hex(8)}-${dice.hex(4)}-4${dice.hex(3)}-a${dice.hex(3)}-${dice.hex(12)}`;
    const createdAt = order * SECONDS_BETWEEN_ORDERS + dice.below(SECONDS_BETWEEN_ORDERS);
    const customer = 10_000 + dice.below(300);
    const region = dice.pick(['emea', 'amer', 'apac']);
    const amount = ((500 + dice.below(40_000)) / 100).toFixed(2);
    return STATUSES.slice(0, dice.pick([1, 1, 1, 2, 3])).map((status, step) => {
      const updatedAt = createdAt + step * (20_000 + dice.below(9000));
      const isLate = step === 1 && dice.below(LATE_ONE_IN) === 0;
      return {
        arrivesAt: updatedAt + (isLate ? LATE_BY_SECONDS : 0),
        cells: [id, customer, region, status, amount, timeAt(createdAt), timeAt(updatedAt)],
      };
    });
  });
  const rows = changes.flat().sort((one, other) => one.arrivesAt - other.arrivesAt);
  return asLines([
    'order_id,customer_id,region,status,amount,created_at,updated_at',
    ...rows.map(({ cells }) => cells.join()),
  ]);
}

export const orders: Example = {
  title: 'Changing orders',
  summary: '500 million orders whose status changes, merged every hour',
  fileName: 'orders.csv',
  sample,
  answers: {
    table: { name: 'orders', database: 'shop', location: 's3a://lake/shop/orders' },
    sql: "SELECT\n  *,\n  date_format(created_at, 'yyyy-MM') AS order_month\nFROM source",
    sink: { key: ['order_id'], ordering: ['updated_at'], partition: ['order_month'] },
    workload: {
      operation: 'upsert',
      cadence: 'batch',
      rows: 500_000_000,
      peakPartitionRows: 18_000_000,
      partitions: 36,
      yearlyGrowth: 0.2,
      batchRows: 30_000,
      commitMinutes: 60,
      updates: 'recent',
      rowsChangePartition: false,
    },
  },
};
