import type { TextColumn } from '../../../lib/schema/columns';
import type { TextRow, TextValue } from '../../../lib/schema/values';

const point = (x: string | null, at: string | null): TextValue => ({ x, label: 'p', at });

/** Each column's values, which the rows take in turn. */
const VALUES: Record<string, [type: string, values: TextValue[]]> = {
  s: ['string', ['a', 'a ', ' Ab.c ', '', null, '订单😀x', "it's\n50%_", 'a.b.c', 'ß\\İ', 'bb', '\tab\t']],
  t: ['string', ['a', null, 'b', '', 'a ', '😀', 'bb']],
  num: [
    'string',
    [
      '1',
      ' 42 ',
      '-7',
      '1.5',
      '1e3',
      '',
      null,
      'abc',
      '2147483648',
      '+5',
      '\t9\n',
      '.5',
      '5.',
      '9223372036854775808',
      'inf',
      'NaN',
      '1.005',
      '0x10',
      '1 2',
      '-',
      'true',
      ' No ',
      '1d',
      '-0',
      '99999.995',
      '٣',
    ],
  ],
  time: [
    'string',
    [
      '2025-02-11',
      '2025-02-11 10:20:30',
      '2025-02-11T10:20:30.123456Z',
      '2025-01-01T00:10:00+05:30',
      '2024-12-31T23:50:00.5-00:30',
      '1969-12-31 23:59:59.999999999',
      '0000-00-00',
      '2025-02-30 10:00:00',
      '0000-00-00 00:00:00',
      '2025-13-01',
      '',
      null,
      'soon',
      '1999-01-01T00:00:00-08:00',
      '0001-01-01 00:00:00',
    ],
  ],
  i: ['int', ['0', '1', '-1', '7', '-7', null, '2147483647', '-2147483648', '300']],
  j: ['int', ['2', '0', '-3', null, '1']],
  small: ['tinyint', ['127', '-128', null, '3']],
  l: ['bigint', ['0', '9223372036854775807', '-9223372036854775808', null, '4294967297', '-5', '12']],
  epoch: ['bigint', ['0', '1739269230', '-1', null, '86399', '-86401', '4102444800', '1001']],
  x: ['double', ['0.0', '1.5', '-2.5', 'NaN', null, '1.0E10', '0.1', 'Infinity', '-0.0', '1.0E-5', '123456.785']],
  y: ['double', ['NaN', '0.0', '1.5', null]],
  f: ['float', ['0.1', null, '-3.25']],
  d: ['decimal(10,2)', ['0.00', '12.35', '-0.05', null, '99999999.99', '-7.50', '100.00']],
  e: ['decimal(6,3)', ['3.000', '0.000', null, '-0.007', '999.999']],
  b: ['boolean', ['true', 'false', null]],
  day: ['date', ['2025-02-11', '1969-12-31', null, '2024-02-29', '1900-03-01', '9999-12-01']],
  ts: [
    'timestamp',
    [
      '2025-02-11T10:20:30.123456Z',
      '1969-12-31T23:59:59.5Z',
      null,
      '2024-12-31T23:30:00Z',
      '2025-10-26T00:30:00.000001Z',
      '2025-10-26T01:30:00Z',
      '1950-06-01T12:00:00.00012Z',
      '9999-12-31T10:00:00Z',
    ],
  ],
  clock: ['timestamp_ntz', ['2025-03-30 02:30:00.25', null, '1969-12-31 23:59:59.000001']],
  p: ['struct<x:int,label:string,at:timestamp>', [point('1', '2025-02-11T10:20:30.5+01:00'), null, point(null, null)]],
  q: ['struct<x:int,label:string,at:timestamp>', [point('2', null), null]],
  tags: ['array<string>', [['a', 'b'], [], null, [null, 'c', 'd']]],
  items: [
    'array<struct<n:int,sku:string>>',
    [
      [
        { n: '1', sku: 'a' },
        { n: null, sku: 'b' },
      ],
      [],
      null,
    ],
  ],
  singles: ['array<struct<n:int>>', [[{ n: '1' }], null]],
  attributes: ['map<string,int>', [{ a: '1', b: null }, {}, null]],
};

export const COLUMNS: TextColumn[] = [
  { name: 'id', type: 'int' },
  ...Object.entries(VALUES).map(([name, [type]]) => ({ name, type })),
];

/** The lists' lengths differ, so that many pairs of values meet. */
export const ROWS: TextRow[] = Array.from({ length: 130 }, (_, id) => ({
  id: String(id),
  ...Object.fromEntries(Object.entries(VALUES).map(([name, [, values]]) => [name, values[id % values.length]!])),
}));

const list = (text: string): string[] => text.trim().split(/\s*(?:;|\n)\s*/);

export const EXPRESSIONS: Record<string, string[]> = {
  logic: list(String.raw`
    b AND i > 0; b OR i > 0; NOT b; b IS TRUE; b IS NOT FALSE; s IS NULL; p IS NOT NULL; p IS NULL
    s = t; s < t; s >= 'a '; s = 'a'; s <> 'a '; i <= j; l > i; d = e; d > 0; day < DATE '2000-01-01'; ts > TIMESTAMP '2025-02-11 10:20:30.123455'
    x = y; x < y; x >= y; x > 1; x < 1; 1.5D <= x; x = 0; x <=> y; i <=> j; s <=> NULL; f > 0.1
    i BETWEEN j AND 7; x BETWEEN 0 AND 2; s IN ('a', 'bb', ''); s NOT IN ('a ', NULL); i IN (1, 7, j)
    CASE WHEN i > 0 THEN 'up' WHEN i < 0 THEN 'down' END; CASE j WHEN 2 THEN d ELSE e END; if(b, 'a', 'bbb'); if(b, i, l)
    coalesce(s, t, 'none'); nvl(i, 0); nullif(s, 'a'); nvl2(s, 1, 2); coalesce(s = 'a', false)`),
  arithmetic: list(String.raw`
    i + j; i - j; i * j; l + i; l * 3; small + small; -i; -d; abs(i); abs(d); abs(x); x + y; x * 2; f * f; x - 0.1
    i / j; x / y; l / 1000; i DIV j; l DIV 1000; i % j; l % 1000; i % -3; d + e; d - 1; d * e; (d + 1) / e; (d + 1) / 3; d * 100; l + 10000000000000000000BD`),
  casts: list(String.raw`
    CAST(num AS int); CAST(num AS bigint); CAST(num AS tinyint); try_cast(num AS bigint); CAST(num AS double); CAST(num AS float)
    CAST(num AS decimal(7,2)); CAST(num AS boolean); CAST(s AS binary); CAST(time AS date); CAST(time AS timestamp); try_cast(time AS timestamp)
    CAST(time AS timestamp_ntz); to_date(time); CAST(i AS string); CAST(x AS string); CAST(f AS string); CAST(d AS string); CAST(b AS string)
    CAST(day AS string); CAST(ts AS string); CAST(clock AS string); CAST(l AS int); CAST(i AS tinyint); CAST(i AS bigint); CAST(x AS int); CAST(x AS bigint)
    CAST(l AS double); CAST(d AS double); CAST(f AS double); CAST(x AS float); CAST(d AS decimal(4,1)); CAST(l AS decimal(10,0)); CAST(i AS decimal(18,2))
    CAST(x AS decimal(18,2)); CAST(i AS boolean); CAST(d AS boolean); CAST(b AS int); CAST(epoch AS timestamp); CAST(ts AS bigint); CAST(ts AS date)
    CAST(day AS timestamp); CAST(clock AS timestamp); CAST(NULL AS int); CAST(1.5 AS int) + i; CAST(singles AS array<struct<m:bigint>>)`),
  text: list(String.raw`
    upper(s); lower(s); trim(s); ltrim(s); rtrim(s); length(s); concat(s, '-', t); s || i; concat_ws('-', s, t); concat_ws(t, s, 'x')
    substring(s, 2); substr(s, 3, 2); substring(s, 9, 1); left(s, 3); replace(s, '.', '--'); replace(s, 'a'); lpad(s, 4, '0'); lpad(CAST(i AS string), 5, '0')
    substring_index(s, '.', 1); substring_index(s, '.', -1); md5(s); sha1(s); sha2(s, 256); s LIKE 'a%'; s LIKE '%50\\%\\_'; s LIKE '___x'; s LIKE 'a.b%'
    s RLIKE '^a\\W'; regexp_replace(s, '[a-c]+', '#'); regexp_extract(s, '(\\w)\\.(z)?', 1); regexp_extract(s, '(\\w)\\.(z)?', 2)
    concat(t, 'it\'s -- $\u007Bx} \u0060 \\ \n\u003B')`),
  time: list(String.raw`
    date_format(ts, 'yyyy-MM-dd HH:mm:ss.SSSSSS'); date_format(day, 'yyyy-MM'); date_format(clock, "yy/M/d'T'H"); year(day); month(day); day(day)
    timestamp_seconds(epoch); timestamp_millis(epoch); timestamp_micros(epoch * 1000 + 1); timestamp_millis(j); unix_seconds(ts); unix_millis(ts); unix_micros(ts)
    unix_date(day); date_from_unix_date(j); date_add(day, j); date_sub(day, 1); extract(SECOND FROM clock)`),
  nested: list(String.raw`
    p; p.x; p.at; coalesce(p, q).x; coalesce(p, q); coalesce(p, q) IS NOT NULL; named_struct('a', i, 'b', s); struct(p.x AS x, p.label AS y)
    tags; tags[0]; tags[2]; element_at(tags, 2); items[0].sku; attributes['a']; attributes[t]; size(tags); size(attributes); array('a', 'bb')`),
};

/** These follow the design's time zone. */
export const ZONED_EXPRESSIONS = list(String.raw`
  to_date(ts); date_format(ts, 'yyyy-MM-dd-HH'); year(ts); hour(ts); minute(ts); second(ts); CAST(ts AS string); unix_micros(ts)
  from_unixtime(epoch); date_format(timestamp_millis(epoch), 'yyyy-MM-dd'); hour(clock); to_date(clock); ts > TIMESTAMP '2025-10-26 01:45:00'`);

export const QUERIES: string[] = [
  "SELECT id, s FROM source WHERE i > 0 AND s <> 'a' ORDER BY s",
  'WITH doubled AS (SELECT id, i * 2 AS twice, p FROM source WHERE b) SELECT id, twice + 1 AS odd, p.x FROM doubled WHERE twice < 100',
  'SELECT id, i FROM source WHERE j = 2 UNION ALL SELECT id + 1000, l FROM source WHERE j = 0',
  'SELECT id, tag FROM source LATERAL VIEW explode(tags) AS tag',
  'SELECT id, item, item.sku FROM source LATERAL VIEW explode(items) AS item WHERE item.sku IS NOT NULL',
  'SELECT id, one.n FROM source LATERAL VIEW explode(singles) AS one',
];
