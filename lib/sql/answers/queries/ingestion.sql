SELECT id AS order_id, CAST(price AS DECIMAL(18,4)) AS amount, date_format(ts, 'yyyy-MM-dd') AS dt, date_format(ts, 'HH') AS hr FROM source WHERE id IS NOT NULL
select id, lower(trim(s)) email, split(lower(trim(s)), '@')[0] local_part from source where s like '%@%'
SELECT id, sha2(concat_ws('||', coalesce(CAST(i AS STRING), '~'), coalesce(grp, '~'), coalesce(CAST(ts AS STRING), '~')), 256) AS row_hash FROM source
SELECT id, CASE WHEN length(CAST(big AS STRING)) = 13 THEN timestamp_millis(big) WHEN length(CAST(i AS STRING)) = 10 THEN timestamp_seconds(i) END AS event_time FROM source
SELECT id, coalesce(try_to_timestamp(when_text, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX"), try_to_timestamp(when_text)) AS seen FROM source
WITH ranked AS (SELECT id, grp, ts, ROW_NUMBER() OVER (PARTITION BY grp ORDER BY ts DESC, id DESC) AS rn FROM source) SELECT id, grp, ts, grp IS NULL AS _hoodie_is_deleted FROM ranked WHERE rn = 1
SELECT id, concat(year(ts), '/', lpad(month(ts), 2, '0'), '/', lpad(dayofmonth(ts), 2, '0')) AS partition_path FROM source
SELECT id, CAST(date_format(day, 'yyyyMMdd') AS INT) AS date_key, concat(year(day), '-Q', quarter(day)) AS fiscal FROM source
SELECT id, regexp_replace(s, '(?<=.{2}).(?=.*@)', '*') AS masked, regexp_replace(num, '[^0-9]', '') AS digits FROM source
SELECT id, CAST(round(price * 100) AS BIGINT) AS cents, round(price * (1 - 0.15), 2) AS discounted, price * n / 100 AS fee FROM source
SELECT id, size(items) AS lines, aggregate(items, 0, (acc, x) -> acc + coalesce(x.qty, 0)) AS units, array_join(array_sort(array_distinct(items.sku)), ',') AS skus FROM source
SELECT id, pos + 1 AS line_no, item.sku, item.qty * price AS total FROM source LATERAL VIEW OUTER posexplode(items) e AS pos, item
SELECT id, p.a, p.b.c AS c FROM (SELECT id, from_json(js, 'a BIGINT, b STRUCT<c: STRING>') AS p FROM source) x
SELECT id, CAST(get_json_object(js, '$.t') AS TIMESTAMP) AS t, CAST(get_json_object(js, '$.ok') AS BOOLEAN) AS ok FROM source
SELECT id, to_json(named_struct('id', id, 'where', addr, 'tags', tags)) AS payload FROM source
SELECT grp, to_date(ts) AS dt, count(*) AS events, count(DISTINCT n) AS kinds, round(avg(price), 2) AS mean_price, sum(CASE WHEN flag THEN 1 ELSE 0 END) AS flagged FROM source GROUP BY grp, to_date(ts)
SELECT id, ts AS valid_from, coalesce(lead(ts) OVER (PARTITION BY grp ORDER BY ts, id), TIMESTAMP '9999-12-31 00:00:00') AS valid_to, lead(id) OVER (PARTITION BY grp ORDER BY ts, id) IS NULL AS is_current FROM source
SELECT id, sum(new_session) OVER (PARTITION BY grp ORDER BY ts, id) AS session FROM (SELECT *, CASE WHEN unix_timestamp(ts) - unix_timestamp(lag(ts) OVER (PARTITION BY grp ORDER BY ts, id)) <= 1800 THEN 0 ELSE 1 END AS new_session FROM source) t
SELECT id, abs(hash(id)) % 8 AS bucket, substr(md5(CAST(id AS STRING)), 1, 2) AS shard FROM source
SELECT id, from_unixtime(floor(unix_timestamp(ts) / 900) * 900) AS quarter_hour FROM source
SELECT id, date_format(from_utc_timestamp(ts, 'Asia/Shanghai'), 'yyyyMMdd') AS ds, to_date(from_unixtime(i)) AS loaded FROM source
SELECT id, CAST(big / 1000 AS TIMESTAMP) AS t FROM source WHERE big BETWEEN 0 AND 4102444800000
SELECT id, NULLIF(TRIM(s), '') AS s2, NVL(UPPER(grp), 'UNKNOWN') AS g, IF(flag, 'Y', 'N') AS yn FROM source
SELECT id, CASE WHEN lower(grp) IN ('a', 'yes') THEN true WHEN lower(grp) IN ('b', 'no') THEN false ELSE NULL END AS truth FROM source
SELECT id, floor(datediff(DATE '2025-01-01', day) / 365.25) AS age, CAST(months_between('2025-01-01', day) / 12 AS INT) AS years FROM source
SELECT id, date_sub(next_day(day, 'MO'), 7) AS week_start, dayofweek(day) IN (1, 7) AS weekend, date_format(day, 'E') AS name FROM source
SELECT id, addr.city city, addr.geo.lat lat, round(addr.geo.lon, 1) lon, attrs['a'] a FROM source WHERE addr.zip > 0
SELECT id, map_from_entries(filter(map_entries(attrs), e -> e.value IS NOT NULL)) AS clean FROM source
SELECT id, transform(items, it -> named_struct('sku', lower(it.sku), 'qty', CAST(it.qty AS BIGINT))) AS items FROM source
SELECT id, trim(part) AS part FROM source LATERAL VIEW explode(split(s, ',')) parts AS part WHERE trim(part) != ''
SELECT id, 'insert' AS op, CAST(NULL AS STRING) AS reason FROM source WHERE flag UNION ALL SELECT id, 'delete', s FROM source WHERE NOT flag
SELECT grp, latest.* FROM (SELECT grp, max_by(struct(id, s, ts), id) AS latest FROM source GROUP BY grp) g
SELECT grp, concat_ws(',', sort_array(collect_set(CAST(n AS STRING)))) AS ns, min(day) first_day FROM source GROUP BY 1 HAVING count(1) >= 1
SELECT id, unix_millis(ts) * 1000 + n AS version FROM source
SELECT id, concat(date_format(ts, 'yyyyMMddHHmmssSSS'), lpad(CAST(id AS STRING), 10, '0')) AS ordering FROM source
SELECT id, CAST(regexp_replace('$1,234.50', '[$,]', '') AS DECIMAL(12,2)) + price AS total FROM source
SELECT id, grp, price, price / sum(price) OVER (PARTITION BY grp) AS share FROM source WHERE price > 0
SELECT id, date_trunc('HOUR', ts) + INTERVAL '30' MINUTE AS mid, CAST(ts AS DATE) - INTERVAL 7 DAYS AS week_ago FROM source
SELECT id, (CAST(ts AS LONG) - CAST(CAST(day AS TIMESTAMP) AS LONG)) / 3600.0 AS hours FROM source
SELECT id, element_at(split(s, '\\.'), -1) AS extension, substring_index(s, '@', -1) AS domain, instr(s, '@') > 0 AS has_at FROM source
SELECT id, initcap(concat_ws(' ', grp, addr.city)) AS label, CASE WHEN s RLIKE '^[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+\\.[A-Za-z]{2,}$' THEN 'valid' ELSE 'invalid' END status FROM source
SELECT id, array_except(array(CASE WHEN i IS NULL THEN 'no_i' END, CASE WHEN price < 0 THEN 'negative' END), array(CAST(NULL AS STRING))) AS problems FROM source
SELECT s.id, s.`day` AS `date`, s.ts AS `timestamp`, s.n AS `count`, s.grp AS `key`, s.s AS value FROM `source` AS s
SELECT id, CAST(CAST(bin AS STRING) AS VARCHAR(10)) AS body, base64(bin) AS raw, length(bin) bytes FROM source
SELECT id, make_date(year(ts), month(ts), 1) AS month_start, last_day(ts) AS month_end, weekofyear(ts) wk FROM source
SELECT id, decode(grp, 'a', 'Alpha', 'b', 'Beta', 'Other') AS name FROM source
SELECT id, CAST(when_text AS DATE) AS dt FROM source WHERE when_text RLIKE '^\\d{4}-\\d{2}-\\d{2} ' DISTRIBUTE BY dt
SELECT id, to_date(substr(when_text, 1, 10), 'yyyy-MM-dd') AS dt, replace(substr(when_text, 1, 10), '-', '') AS ds FROM source WHERE id IN (1, 2, 4, 8)
SELECT id, greatest(coalesce(ts, '1970-01-01'), coalesce(CAST(ntz AS TIMESTAMP), '1970-01-01')) AS updated_at FROM source
SELECT count(*) = count(DISTINCT id) AS is_unique, sum(CAST(s IS NULL AS INT)) AS missing, max(length(s)) longest FROM source
SELECT id, last_value(grp) IGNORE NULLS OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS filled FROM source
SELECT id, str_to_map('utm_source=x&utm_medium=y', '&', '=')['utm_source'] AS utm, map('v', '1', 'grp', grp) AS meta FROM source
