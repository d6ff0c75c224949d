const SHIPMENTS = 60;

const row = (shipment: number, status: string, hour: number): string =>
  [
    9_007_199_254_740_993n + BigInt(shipment),
    `0${1000 + (shipment % 7)}`,
    ['north', 'south', 'west'][shipment % 3],
    status,
    `2025-04-0${1 + (shipment % 5)} ${hour}:${String(shipment).padStart(2, '0')}:00`,
  ].join();

/** Ids past 2^53 and codes with a leading zero. Every fourth shipment comes again, later. */
export const SHIPMENTS_CSV = [
  'shipment_id,postcode,depot,status,updated_at',
  ...Array.from({ length: SHIPMENTS }, (_, shipment) => row(shipment, 'packed', 10)),
  ...Array.from({ length: SHIPMENTS / 4 }, (_, at) => row(at * 4, 'delivered', 17)),
].join('\n');

export const wideCsv = (columns: number, rows = 3): string =>
  [
    Array.from({ length: columns }, (_, at) => (at === 0 ? 'id' : `reading_${at}`)),
    ...Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, at) => row + 1 + at)),
  ].join('\n');

/** As a European spreadsheet saves it: a title, semicolons, decimal commas and the day first. */
export const SHIPMENTS_EXPORT = `Shipments, April

shipment_id;postcode;charge;status;updated_at
501;01000;1.234,50;packed;13.04.2025 10:00:00
502;01001;19,90;packed;13.04.2025 10:05:00
503;01002;7,00;packed;14.04.2025 09:00:00
501;01000;1.234,50;delivered;15.04.2025 17:00:00
504;01003;45,10;packed;16.04.2025 08:30:00
`;

export const LOANS_DUMP = `-- MySQL dump 10.13
/*!40101 SET NAMES utf8mb4 */;
CREATE TABLE \`branches\` (\`id\` int NOT NULL, PRIMARY KEY (\`id\`)) ENGINE=InnoDB;
INSERT INTO \`branches\` VALUES (1),(2);
CREATE TABLE \`loans\` (
  \`branch\` int NOT NULL,
  \`number\` bigint NOT NULL,
  \`owed\` decimal(10,2) DEFAULT NULL,
  \`due\` date DEFAULT NULL,
  PRIMARY KEY (\`branch\`,\`number\`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4;
`;

/** Debezium with no schema part: 12.50 and 1.00 in base 64, and 2025-04-01 as days. */
const loan = (branch: number, number: number, owed = 'BOI=') => ({ branch, number, owed, due: 20_179 });

export const LOANS_TOPIC = [
  { op: 'c', before: null, after: loan(1, 7) },
  { op: 'c', before: null, after: loan(2, 7) },
  { op: 'c', before: null, after: loan(1, 8) },
  { op: 'u', before: loan(1, 7), after: loan(1, 7, 'ZA==') },
  { op: 'd', before: loan(1, 8), after: null },
]
  .map((change, at) => ({ ...change, source: { table: 'loans', file: 'bin.000003', pos: 100 * at, row: 0 } }))
  .map((event) => JSON.stringify(event))
  .join('\n');
