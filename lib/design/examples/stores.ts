import { asLines, seededDice, timeAt, type Example } from './example';

const STORES = 120;
const CITIES = ['Lyon,FR', 'Zürich,CH', 'Porto,PT', 'Kraków,PL', 'Malmö,SE', 'Leeds,GB', 'Graz,AT'];
const SECONDS_A_MONTH = 30 * 86_400;

function sample(): string {
  const dice = seededDice(123_456_789);
  const rows = Array.from({ length: STORES }, (_, store) => [
    String(store + 1).padStart(5, '0'),
    dice.pick(CITIES),
    dice.pick(['outlet', 'high street', 'mall']),
    80 + 10 * dice.below(90),
    dice.below(12) > 0,
    timeAt(dice.below(SECONDS_A_MONTH)),
  ]);
  return asLines(['store_id,city,country,kind,floor_m2,is_open,updated_at', ...rows.map((cells) => cells.join())]);
}

export const stores: Example = {
  title: 'Small dimension',
  summary: '4,000 stores, corrected by a nightly job',
  fileName: 'stores.csv',
  sample,
  answers: {
    table: { name: 'stores', database: 'shop', location: 's3a://lake/shop/stores' },
    sql: null,
    sink: { key: ['store_id'], ordering: ['updated_at'], partition: [] },
    workload: {
      operation: 'upsert',
      cadence: 'batch',
      rows: 4000,
      yearlyGrowth: 0.05,
      batchRows: 120,
      updateFraction: 0.9,
      commitMinutes: 1440,
    },
  },
};
