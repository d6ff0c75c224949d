addr.city
addr.geo.lat + 1
addr['zip']
addr.town
s.x
items.sku
items[0].qty
nums[0]
nums[n]
nums['a']
attrs['a']
attrs.b
attrs[1]
element_at(nums, -1)
element_at(nums, n)
element_at(attrs, 'a')
try_element_at(tags, 2)
get(nums, n)
size(nums)
size(attrs)
cardinality(tags)
array_size(nums)
struct(id, s AS t, i + 1L, addr.city)
named_struct('a', id, 'b', nums)
named_struct(s, 1)
array(i, big, NULL)
array(i, s)
array()
map('k', i, grp, price)
map('a', 1, 'a', 2)
array_contains(tags, 'x')
array_contains(nums, 5)
array_contains(nums, '5')
array_position(nums, 5)
array_distinct(nums)
array_remove(tags, 'b')
array_compact(nums)
array_append(nums, 7)
array_prepend(tags, 'z')
array_union(nums, array(1, NULL))
array_intersect(nums, array(5, 1, NULL))
array_except(tags, array('x'))
arrays_overlap(nums, array(1))
array_join(tags, '|')
array_join(tags, '|', '?')
array_join(nums, ',')
array_min(nums)
array_max(tags)
sort_array(nums)
sort_array(items, false)
array_sort(nums)
array_sort(items, (a, b) -> CASE WHEN a.qty < b.qty THEN -1 WHEN a.qty > b.qty THEN 1 ELSE 0 END)
reverse(nums)
slice(nums, 2, 2)
slice(nums, n, 1)
flatten(array(nums, array(0)))
sequence(1, n)
sequence(0, id, 3)
sequence(DATE '2024-01-31', DATE '2024-02-02')
array_repeat(grp, n)
arrays_zip(nums, tags)
map_keys(attrs)
map_values(attrs)
map_entries(attrs)
map_contains_key(attrs, 'a')
map_from_arrays(array('p', 'q'), array(i, n))
map_from_entries(items)
map_concat(attrs, map('z', 0))
transform(nums, x -> x + 1)
transform(items, (x, k) -> concat(x.sku, k, id))
transform(nums, x -> transform(tags, y -> concat(x, y)))
transform(nums, (a, b, c) -> a)
filter(nums, x -> x > 1)
filter(items, id -> id.qty > 1).sku AS skus
filter(nums, x -> x)
exists(nums, x -> x > 4)
forall(nums, x -> x > 0)
aggregate(nums, 0L, (a, x) -> a + coalesce(x, 0))
aggregate(items, 0, (a, x) -> a + x.qty, a -> a * 1.5)
aggregate(nums, 0, (a, x) -> a + x * 1.5)
zip_with(nums, tags, (a, b) -> concat(a, b))
map_filter(attrs, (k, v) -> v > 1)
transform_keys(attrs, (k, v) -> upper(k))
transform_values(attrs, (k, v) -> v * 2.0)
get_json_object(js, '$.a')
get_json_object(js, '$.b')
get_json_object(js, '$.b.c')
get_json_object(js, '$.b.d[1]')
get_json_object(js, '$.b.d[2]')
get_json_object(js, '$.b.d[*]')
get_json_object(js, '$[*].a')
get_json_object(js, '$[*].b')
get_json_object(js, '$[1]')
get_json_object(js, "$['k y']")
get_json_object(js, '$.e')
get_json_object(js, '$')
get_json_object(js, 'a')
get_json_object(num, '$')
json_array_length(js)
json_object_keys(js)
from_json(js, 'a INT, ok BOOLEAN, t TIMESTAMP')
from_json(js, 'a STRING, b STRING, e DOUBLE')
from_json(js, 'struct<a:decimal(5,2),b:struct<c:string,d:array<double>>>')
from_json(js, 'array<struct<a:bigint,b:string>>')
from_json(js, 'map<string,string>')
from_json(js, 'a bigint').a
from_json(js, 'a nope')
from_json(to_json(struct(day, ts, price, f, nums, attrs, addr)), 'day date, ts timestamp, price decimal(10,2), f float, nums array<int>, attrs map<string,int>, addr struct<city:string>')
to_json(addr)
to_json(items)
to_json(attrs)
to_json(struct(s, d, f, price, wide, big, flag, day, ts, ntz, bin, nums))
to_json(addr, map('ignoreNullFields', 'false'))
to_json(nums)
to_json(s)
SELECT id, json_tuple(js, 'a', 'b', 'k y') FROM source
SELECT id, a, e FROM source LATERAL VIEW json_tuple(js, 'a', 'e') j AS a, e
SELECT id, explode(nums) FROM source
SELECT id, explode_outer(tags) AS tag FROM source
SELECT explode(attrs) AS (k, v), id FROM source
SELECT id, posexplode(tags) FROM source
SELECT id, inline(items) FROM source
SELECT id, inline_outer(items) FROM source
SELECT id, stack(2, 'i', i, 'n', n) AS (what, amount) FROM source
SELECT id, item.sku, t.item.qty FROM source LATERAL VIEW explode(items) t AS item
SELECT id, p, x, tag FROM source s LATERAL VIEW OUTER posexplode(nums) a AS p, x LATERAL VIEW explode(s.tags) b AS tag WHERE x IS NULL OR x > 1
SELECT id, key, value FROM source LATERAL VIEW explode(attrs) m
SELECT explode(nums), explode(tags) FROM source
SELECT explode(nums) + 1 FROM source
SELECT explode(s) FROM source
SELECT id FROM source LATERAL VIEW explode(attrs) m AS k
SELECT id FROM source LATERAL VIEW explode(nums) AS x
SELECT id, addr.*, addr.geo.* FROM source
SELECT nums.* FROM source
SELECT struct(*) AS r FROM (SELECT id, grp FROM source)
SELECT hash(*), concat_ws('|', *) FROM (SELECT id, grp FROM source)
get_json_object(to_json(struct(struct(s) AS o)), '$.o')
from_json(to_json(struct(struct(s, price) AS o)), 'o string')
get(nums, f)
map_concat(map(1, 1), attrs)
element_at(tags, '1')
