format_number(d, 2)
SELECT id % 2 + 1 AS k, max(id) FROM source GROUP BY id % 2 HAVING min(n) < 1 ORDER BY sum(id) DESC, k
initcap(s)
format_string('%.2f|%-5s|%8.1f|%%', price, grp, d)
printf('%d %x %b', big, i, flag)
SELECT id, parse_url('https://example.com/a?b=1', 'HOST') AS host FROM source
SELECT a.id, a.grp FROM source a JOIN (SELECT grp, max(id) id FROM source GROUP BY grp) b ON a.id = b.id
SELECT id FROM source WHERE ts = (SELECT max(ts) FROM source)
SELECT id, percentile_approx(n, 0.5) OVER () AS median_n FROM source
SELECT id, to_char(price, '99999999.99') AS shown, to_number('12.5', '99.9') AS parsed FROM source
SELECT id, ts + make_interval(0, 0, 0, n) AS due FROM source
SELECT id, mask(s) AS hidden, concat(repeat('*', greatest(length(num) - 2, 0)), right(num, 2)) AS tail FROM source
SELECT id, log10(abs(i * 1.0) + 1) AS magnitude, ln(id) AS l, exp(n) AS e FROM source
SELECT explode(items) AS it, it.sku FROM source
SELECT DISTINCT upper(grp) AS g FROM source ORDER BY upper(grp)
SELECT id FROM source ORDER BY row_number() OVER (ORDER BY id DESC)
from_json('{"a":1,"b":"x"', 'a int, b string')
from_json('{"a":1}', '`a` INT NOT NULL')
datediff(current_date, day) IS NULL OR true
