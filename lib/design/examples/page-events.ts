import { asLines, seededDice, timeAt, type Example } from './example';

const EVENTS = 600;
const SECONDS_BETWEEN_EVENTS = 720;

function sample(): string {
  const dice = seededDice(987_654_321);
  const events = Array.from({ length: EVENTS }, (_, event) => ({
    event_id: `ev_${dice.hex(16)}`,
    event_time: timeAt(event * SECONDS_BETWEEN_EVENTS + dice.below(SECONDS_BETWEEN_EVENTS)),
    kind: dice.pick(['view', 'view', 'view', 'click', 'search', 'checkout']),
    user_id: dice.below(5) === 0 ? null : 1 + dice.below(150),
    path: dice.pick(['/', '/search', '/cart', `/items/${dice.below(90)}`]),
    device: { os: dice.pick(['android', 'ios', 'linux', 'windows']), screen_width: dice.pick([390, 1280, 1920]) },
  }));
  return asLines(events.map((event) => JSON.stringify(event)));
}

export const pageEvents: Example = {
  title: 'Event log',
  summary: '40 million page events a day, only ever appended',
  fileName: 'page_events.jsonl',
  sample,
  answers: {
    table: { name: 'page_events', database: 'web', location: 's3a://lake/web/page_events' },
    sql: "SELECT\n  *,\n  date_format(event_time, 'yyyy-MM-dd') AS event_date\nFROM source",
    sink: { key: ['event_id'], ordering: [], partition: ['event_date'] },
    workload: {
      operation: 'append',
      cadence: 'batch',
      rows: 14_600_000_000,
      rowsPerDay: 40_000_000,
      peakPartitionRows: 60_000_000,
      partitions: 365,
      yearlyGrowth: 0.3,
      batchRows: 1_700_000,
      commitMinutes: 60,
    },
  },
};
