SELECT ID, source.Grp, `s`, i AS `a b`, n m FROM source
SELECT t.* FROM (SELECT id, grp FROM source) t WHERE t.grp = 'a'
SELECT source.id FROM source t
SELECT idd FROM source
SELECT id FROM sourc
SELECT id, FROM source
SELECT id grp s FROM source
SELECT id AS 'x' FROM source
SELECT (id FROM source
SELECT 'open FROM source
SELECT id FROM source WHERE
SELECT id FROM source WHERE i
SELECT id AS k FROM source WHERE k > 1
SELECT nope(id) FROM source
SELECT upper(s, 1) FROM source
SELECT id /* a /* nested */ note */ FROM source -- end
SELECT /*+ REPARTITION(1) */ id FROM source
SELECT id AS order, grp AS end, s user, i AS from FROM source
SELECT id + 1 AS k, k * 2 AS twice FROM source
SELECT n AS id, id + 1 AS next FROM source
SELECT id FROM (SELECT id, id FROM source)
SELECT id FROM (SELECT id, n AS id FROM source)
SELECT * EXCEPT (s) FROM (SELECT id, s FROM source)
SELECT DISTINCT grp, flag FROM source
SELECT DISTINCT abs(d) * 0 AS z FROM source
SELECT DISTINCT attrs FROM source
SELECT DISTINCT grp FROM source ORDER BY grp DESC
SELECT DISTINCT grp FROM source ORDER BY id
SELECT id FROM source ORDER BY d DESC, id
SELECT id, s FROM source ORDER BY 2 NULLS LAST
SELECT -id AS id FROM source ORDER BY id LIMIT 3
SELECT id FROM source ORDER BY nums, id LIMIT 3 OFFSET 2
SELECT grp, id FROM source ORDER BY ALL
SELECT id FROM source ORDER BY 3
SELECT id FROM source LIMIT -1
SELECT id FROM source ORDER BY attrs
WITH a AS (SELECT id, i FROM source WHERE i > 0), b (k, v) AS (SELECT id, i FROM a) SELECT * FROM b WHERE k < 8
WITH source AS (SELECT id FROM source WHERE id < 3) SELECT * FROM source
SELECT x FROM (SELECT id, grp FROM source) AS t (x, y)
SELECT k FROM (SELECT CAST(num AS int) AS k, num FROM source) WHERE num RLIKE '^[0-9]{1,5}$'
SELECT id FROM (SELECT id, CAST(num AS int) AS k FROM source)
SELECT CAST(num AS int) AS k FROM source
SELECT id, i AS v FROM source UNION ALL SELECT big, price FROM source
SELECT grp FROM source UNION SELECT 'z' ORDER BY grp
SELECT id FROM source UNION ALL SELECT grp FROM source
SELECT id FROM source UNION ALL SELECT id, grp FROM source
SELECT flag FROM source UNION ALL SELECT day FROM source
(SELECT id FROM source ORDER BY id LIMIT 1) UNION ALL (SELECT NULL)
SELECT count(*), count(i), count(DISTINCT grp), count(DISTINCT grp, flag), count_if(flag) FROM source
SELECT count(*), sum(i), max(s), collect_list(i) FROM source WHERE id > 99
SELECT grp, sum(i), sum(price), sum(f), avg(i), avg(price), min(ts), max(s), min(d), max(d) FROM source GROUP BY grp
SELECT sum(big) FROM source WHERE big > 0
SELECT sum(wide) FROM source WHERE wide > 0
SELECT avg(wide), sum(wide) FROM source WHERE abs(wide) < 1000
SELECT sum(num), avg(num) FROM source
SELECT sum(flag) FROM source
SELECT sum(DISTINCT n), avg(DISTINCT n), mean(tiny) FROM source
SELECT grp, first(i), last(i), first(flag, true), last(flag) IGNORE NULLS, any_value(id) FROM source GROUP BY 1
SELECT grp, max_by(s, id), min_by(id, price), max(struct(ts, id)).id AS latest FROM source GROUP BY grp
SELECT grp, collect_list(n), sort_array(collect_set(n)), array_agg(id) FROM source GROUP BY ALL
SELECT bool_and(flag), bool_or(flag), every(id > 0), any(id > 9), bit_or(n), bit_and(n), bit_xor(id) FROM source
SELECT stddev(n), stddev_pop(n), variance(n), var_pop(id) FROM source
SELECT sum(n) FILTER (WHERE flag), count(*) FILTER (WHERE grp = 'a') FROM source
SELECT upper(grp) AS g, count(*) AS c FROM source GROUP BY g HAVING c > 1 ORDER BY c DESC
SELECT grp, sum(n) AS n FROM source GROUP BY grp HAVING n > 2
SELECT grp, sum(n) AS n FROM source GROUP BY grp HAVING sum(n) > 2
SELECT addr.city, count(1) FROM source GROUP BY addr.city
SELECT to_date(ts) AS dt, count(*) AS c, c * 2 AS twice FROM source GROUP BY to_date(ts)
SELECT max(id) FROM source HAVING max(id) > 1
SELECT grp, id FROM source GROUP BY grp
SELECT id, count(*) FROM source
SELECT grp FROM source WHERE count(*) > 1 GROUP BY grp
SELECT max(sum(i)) FROM source
SELECT count(*) FROM source GROUP BY 1
SELECT grp FROM source GROUP BY grp ORDER BY id
SELECT id, row_number() OVER (PARTITION BY grp ORDER BY ts DESC, id) FROM source
SELECT id, grp FROM (SELECT *, row_number() OVER (PARTITION BY grp ORDER BY ts DESC NULLS LAST) AS rn FROM source) WHERE rn = 1
SELECT id, rank() OVER w AS r, dense_rank() OVER w AS dr, percent_rank() OVER w AS pr, cume_dist() OVER w AS cd FROM source WINDOW w AS (ORDER BY grp)
SELECT id, ntile(3) OVER (ORDER BY id), rank() OVER (ORDER BY n DESC) FROM source
SELECT id, lag(i) OVER (ORDER BY id), lead(s, 2, 'none') OVER (PARTITION BY grp ORDER BY id), lag(flag) IGNORE NULLS OVER (ORDER BY id) AS known FROM source
SELECT id, sum(n) OVER (ORDER BY grp), count(*) OVER (), max(ts) OVER (PARTITION BY grp), avg(price) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM source
SELECT id, sum(id) OVER (ORDER BY n RANGE BETWEEN 1 PRECEDING AND CURRENT ROW) AS a, sum(id) OVER (ORDER BY n DESC RANGE BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) AS b, collect_list(id) OVER (ORDER BY id ROWS 2 PRECEDING) AS c FROM source
SELECT id, last(flag, true) OVER (ORDER BY id) AS a, first_value(s) OVER (PARTITION BY grp ORDER BY id DESC) AS b, last_value(id) OVER (ORDER BY id) AS c, nth_value(id, 2) OVER (PARTITION BY grp ORDER BY id) AS e FROM source
SELECT grp, sum(id) AS total, sum(sum(id)) OVER () AS everything, rank() OVER (ORDER BY count(*) DESC) AS r FROM source GROUP BY grp
SELECT row_number() OVER (PARTITION BY grp) FROM source
SELECT row_number() FROM source
SELECT id FROM source WHERE row_number() OVER (ORDER BY id) = 1
SELECT id FROM source QUALIFY row_number() OVER (ORDER BY id) = 1
SELECT count(DISTINCT n) OVER () FROM source
SELECT upper(s) OVER () FROM source
SELECT rank() OVER (ORDER BY id ROWS 1 PRECEDING) FROM source
SELECT id % 2 + 1 AS k, sum(id) AS total FROM source GROUP BY id % 2 HAVING min(n) < 9 ORDER BY total DESC, k
SELECT grp FROM source GROUP BY grp ORDER BY sum(id) DESC
SELECT *, source.id + 1 AS next FROM (SELECT id, addr AS source FROM source) source
SELECT id + 1 AS k, rank() OVER (ORDER BY k) AS r FROM source
SELECT grp, n FROM source GROUP BY (grp, n)
SELECT id FROM source DISTRIBUTE BY grp SORT BY ts DESC
SELECT id FROM source WHERE NULL
SELECT upper(grp) AS grp, count(*) AS c FROM source GROUP BY upper(grp) HAVING grp = 'A'
