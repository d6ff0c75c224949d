i + 1
i - n
i * n
tiny + tiny
small * tiny
big + i
big * 2
i / n
big / 1000
big div 1000
price div 0.3
d div 2
i % n
mod(big, 7)
pmod(i, 16)
pmod(i, n)
pmod(d, 3)
pmod(price, 3)
-i
- price
+num
abs(i)
abs(d)
abs(num)
f + f
f * i
f + 1.5
d / 0
d % 2
price + 1
price * price
price * 1.075
price / 3
price / n
price % 2
price - big
price + d
wide + wide
wide * wide
wide * price
wide / 7
price / wide
1 / 3.0 + id
num + 1
num * 1.5
num / 2
num + num
num div 2
i + NULL
NULL + NULL
flag + 1
nums + 1
i & 255
big | n
i ^ tiny
~small
shiftleft(i, n)
shiftright(big, 4)
shiftrightunsigned(i, 28)
try_add(i, 1)
try_subtract(big, 1)
try_multiply(wide, wide)
try_divide(price, n)
1 + 2 * 3 - id % 2
round(d)
round(d, 2)
round(f, 2)
round(price, 1)
round(price, -2)
round(price, 5)
round(wide, 3)
round(i, -1)
round(big, -3)
round(num, 1)
round(d, n)
bround(d)
bround(price, 1)
floor(d)
ceil(d)
floor(price)
ceiling(wide)
floor(big / 1000)
floor(i)
ceil(num)
floor(price, 1)
ceil(i, -2)
sign(d)
signum(price)
sqrt(i)
rint(d)
pow(2, n)
power(10, id)
greatest(i, n, 3)
least(price, i, NULL)
greatest(s, i)
greatest(day, ts)
nanvl(d, 0)
isnan(f)
hex(big)
bin(n)
conv(num, 10, 16)
conv(substr(md5(s), 1, 15), 16, 10)
format_number(price, 1)
format_number(big, 0)
format_number(id * 1000.125D, 2)
format_number(id + 0.005D, 2)
try_add(d, num)
