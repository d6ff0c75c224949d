-- What the recipes and the quoting write.
SELECT ts, ntz, day, big, price, grp, concat_ws(' ', coalesce(CAST(unix_micros(ts) + 20000000000000000000BD AS string), ''), coalesce(CAST(big + 20000000000000000000BD AS string), ''), coalesce(CAST(unix_date(day) + 20000000000BD AS string), ''), coalesce(CAST(price + 200000000BD AS string), ''), coalesce(grp, '')) AS o FROM source
SELECT ntz, i, concat_ws(' ', coalesce(CAST(unix_micros(CAST(concat(ntz, 'Z') AS timestamp)) + 20000000000000000000BD AS string), ''), coalesce(CAST(i + 20000000000BD AS string), '')) AS o FROM source
WITH shaped AS ( SELECT id AS `my id`, if(flag, named_struct('+1', n, 'e', struct(), 'l', transform(nums, x -> named_struct('a-b', x)), 'm', map('k', named_struct('2x', s))), NULL) AS r FROM source ) SELECT `my id` AS my_id, if(r IS NULL, NULL, named_struct('plus_1', r.`+1`, 'l', transform(r.l, v1 -> if(v1 IS NULL, NULL, named_struct('a_b', v1.`a-b`))), 'm', transform_values(r.m, (k1, v1) -> if(v1 IS NULL, NULL, named_struct('_2x', v1.`2x`))))) AS r FROM shaped
WITH shaped AS ( SELECT id, grp, ts, row_number() OVER (PARTITION BY grp ORDER BY ts DESC, id DESC) AS row_rank FROM source ) SELECT id, grp, ts FROM shaped WHERE row_rank = 1
SELECT id, addr.city AS addr_city, addr.zip AS addr_zip, addr.geo.lat AS addr_geo_lat, addr.geo.lon AS addr_geo_lon FROM source
SELECT id, grp, coalesce(grp = 'b', false) AS _hoodie_is_deleted FROM source
SELECT i, date_format(timestamp_seconds(i), 'yyyy-MM-dd') AS dt FROM source
WITH shaped AS ( SELECT grp, count(*) AS c FROM source GROUP BY grp ) SELECT * FROM shaped WHERE c > 1
SELECT 'it\'s\n$\u007Benv:HOME};\\ \u0000 -- /* \\%' AS `a``b`
