SELECT id, count(*) c FROM source GROUP BY id, 'x', 1 + 1 ORDER BY count(*), id
SELECT grp g, count(*) FROM source GROUP BY grp ORDER BY grp, max(id)
SELECT DISTINCT t.grp FROM source t ORDER BY t.grp
SELECT addr.geo.lat AS lat FROM source GROUP BY addr
SELECT transform(nums, x -> x + 1) AS t FROM source GROUP BY transform(nums, y -> y + 1)
SELECT id FROM (SELECT id, ts FROM source ORDER BY ts DESC LIMIT 3) ORDER BY id
SELECT id AS k FROM source UNION ALL SELECT n FROM source ORDER BY k DESC LIMIT 3
SELECT id, grp FROM source UNION ALL SELECT 1.5, 2 UNION ALL SELECT 1D, NULL
SELECT struct(id AS a) AS r FROM source UNION ALL SELECT struct(big AS a) FROM source
SELECT id, sum(price) OVER (PARTITION BY grp ORDER BY day RANGE BETWEEN 30 PRECEDING AND CURRENT ROW) AS t FROM source WHERE id <> 4
SELECT id, lag(ts, 1, '2000-01-01') OVER (ORDER BY id) AS t, lag(price, 1, 0) OVER (ORDER BY id) AS p, lead(id, -1, 0) OVER (ORDER BY id) AS l FROM source
SELECT id, row_number() OVER (ORDER BY 1, id DESC) AS r, row_number() OVER (PARTITION BY 1 ORDER BY NULL, id) AS q FROM source
SELECT max_by(id, grp) AS a, min_by(id, grp) AS b, count(NULL) AS c, sum(NULL) AS e, max(NULL) AS m FROM source
SELECT count(i, s) AS a, count(source.id) AS b, count(DISTINCT i, s) AS c FROM source
SELECT count() FROM source
SELECT 1 AS a, 'x' b, NULL c, - -1 e, 1-1 f, 2*-1 g, 1e0 h, 1.e1 j
SELECT id AS `select`, id AS table, id AS 1st, id `a.b` FROM source
SELECT id, grp AS é FROM source
SELECT id FROM source AS t WHERE T.ID = 1 AND NOT t.flag = false AND !(id <> 1)
SELECT id FROM source WHERE grp == "a" AND s NOT RLIKE '^H' AND id !< 2
SELECT * FROM (SELECT 1 AS a) LATERAL VIEW explode(array(1, 2)) t AS b
SELECT t.* FROM source LATERAL VIEW inline(items) t
SELECT id, explode(split(s, ',')) part FROM source WHERE id = 6 ORDER BY part DESC
SELECT CAST(x AS decimal(38,0)) + 1 AS y FROM (SELECT '99999999999999999999999999999999999999' AS x)
SELECT CAST('1e2' AS decimal(5,1)) a, CAST('123E-2' AS decimal(5,2)) b, CAST(' 1 ' AS boolean) c, CAST(0.5 AS int) e, CAST(true AS string) f, conv('FFFFFFFFFFFFFFFF', 16, -10) g
SELECT array(struct(1 AS a), struct(2.5 AS a)) AS x, coalesce(NULL, array()) AS y, map() AS z
SELECT array(struct(1 AS a), struct(2 AS b)) AS x
SELECT to_date('01-JAN-24', 'dd-MMM-yy') a, to_date('2024', 'yyyy') b, to_timestamp('12:30 AM', 'hh:mm a') c, to_timestamp('2024-01-01T00:00:00Z', "yyyy-MM-dd'T'HH:mm:ss'Z'") e, to_timestamp('2024-01-01 00:00:00.123456789', 'yyyy-MM-dd HH:mm:ss.SSSSSSSSS') f, to_timestamp('2024-01-01 00:00:00+02', 'yyyy-MM-dd HH:mm:ssX') g
to_date('1/2/2024', 'MM/dd/yyyy')
to_date('13/01/2024', 'MM/dd/yyyy')
to_date(' 2024-01-01', 'yyyy-MM-dd')
to_timestamp('2024-01-01 24:00:00', 'yyyy-MM-dd HH:mm:ss')
to_timestamp('2024-01-01 00:00:00.123456', 'yyyy-MM-dd HH:mm:ss.SSS')
to_timestamp('2024-01-01T00:00:00Z', "yyyy-MM-dd'T'HH:mm:ssZ")
to_date('0000-00-00', 'yyyy-MM-dd')
from_json('{"a":"1","b":2,"c":"2024-01-02","e":"1.5"}', 'a int, b string, c date, e double')
from_json('{"A":1}', 'a int')
from_json('null', 'a int')
from_json('{"a":{"b":"x","c":1},"e":2}', 'a struct<b:int,c:int>, e int')
from_json('{"t":1700000000,"u":"2024-01-02 03:04:05.678","p":1.239}', 't timestamp, u timestamp, p decimal(4,2)')
get_json_object('{"a":1.10,"b":12345678901234567890.5,"c":-0,"e":[[1],[2,3]]}', '$')
get_json_object('{"e":[[1],[2,3]]}', '$.e[0][*]')
get_json_object('{"e":["x"]}', '$.e[*]')
date_add(day, '1')
date_add(day, NULL)
CAST(ts - INTERVAL '1' HOUR AS date) - day
-INTERVAL '1' DAY + ts
concat(NULL, 'a')
substr(big, 1, 10) * 1000
CASE WHEN id = 1 THEN NULL END
if(id > 100, 1 / 0, id)
if(id > 100, date_format(ts, 'yyyy') || CAST('x' AS int), 'fine')
price BETWEEN '1' AND 20
coalesce(addr.geo, named_struct('lat', 0, 'lon', 0))
array_contains(split(s, ','), grp)
element_at(map(1, 'a'), big)
struct(id, grp) = struct(id, grp)
array_join(nums, true)
array_join(split(s, ','), '-', 2.5)
array_join(nums, NULL)
convert_timezone('UTC', nums, ntz)
floor(2.5)
ceiling(1.5F)
isnull(lower(to_timestamp_ntz('o', 'yyyy')))
conv(num, 16, -10) <=> conv(num, 16, -10)
SELECT -wide, abs(wide) FROM source WHERE id <> 4
