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

export const wideCsv = (columns: number): string =>
  [
    Array.from({ length: columns }, (_, at) => (at === 0 ? 'id' : `reading_${at}`)),
    ...[1, 2, 3].map((id) => Array.from({ length: columns }, (_, at) => id + at)),
  ].join('\n');
