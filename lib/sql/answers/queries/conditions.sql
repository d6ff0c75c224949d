i = num
num > 5
num > 5.5
price = num
price > 2
wide = price
wide < big
big = d
i = f
d = d
d > 1e308
d = 0
s < 'a'
s > '\uffff'
s <> ''
s <=> NULL
flag = 1
flag = 'true'
day = '2024-02-29'
day < when_text
ts >= '2024-01-01'
ts > day
ts = ntz
ts > 5
nums = array(3, 1, 2)
nums < array(4)
attrs = attrs
(id, grp) = (1, 'a')
bin = 'abc'
flag AND i > 0
flag OR i > 0
NOT flag
flag AND i
flag IS TRUE
flag IS NOT FALSE
s IS NULL
addr IS NOT NULL
i IS DISTINCT FROM n
i IS NOT DISTINCT FROM NULL
i BETWEEN 0 AND 50
day NOT BETWEEN '2000-01-01' AND '2024-02-29'
i IN (42, 0)
i IN (42, NULL)
i NOT IN (3, 42.0)
num IN (42, 7)
grp IN ('a', 'c')
day IN ('2024-02-29', '2021-1-3')
(id, grp) IN ((1, 'a'), (2, 'x'))
i IN (nums)
CASE WHEN i > 0 THEN 'pos' WHEN i < 0 THEN 'neg' END
CASE grp WHEN 'a' THEN 1 WHEN 'b' THEN 2.5 ELSE 0 END
CASE WHEN flag THEN i ELSE num END
CASE WHEN flag THEN day ELSE ts END
CASE WHEN flag THEN f ELSE big END
CASE WHEN flag THEN flag ELSE 0 END
CASE WHEN i THEN 1 END
CASE WHEN n = 0 THEN NULL ELSE i / n END
if(flag, wide, CAST(big AS decimal(38,0)))
if(flag, nums, array(1.5))
if(flag, addr, NULL)
if(num, 1, 0)
coalesce(i, n, 0)
coalesce(s, 0)
coalesce(price, 0)
coalesce(ts, when_text)
coalesce(nums, array())
coalesce(flag, 'x')
coalesce(NULL, NULL)
nvl(grp, 'none')
ifnull(i, 0.5)
nvl2(s, 1, 0)
nullif(s, '')
nullif(n, 0)
nullifzero(n)
equal_null(i, n)
typeof(price * 2)
if(id > 7, raise_error('too many'), id)
decode(n, 1, 10, NULL, 20)
decode(grp, 'a', 1, 2.5)
