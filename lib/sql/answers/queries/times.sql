date_format(ts, 'yyyy-MM-dd')
date_format(ts, 'yyyy/MM/dd/HH')
date_format(ts, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX")
date_format(ts, 'yy M d D DDD h hh K k a m s S SSSSSS SSSSSSSSS')
date_format(ts, 'EEE EEEE MMM MMMM LLL Q QQ QQQ QQQQ [y]')
date_format(day, 'yyyyMMdd')
date_format(when_text, 'yyyy-MM')
date_format(ts, 'YYYY-MM-dd')
date_format(ts, 'yyyy-MM-ddTHH')
date_format(big, 'yyyy')
to_date(when_text)
to_date(ts)
to_date(when_text, 'yyyy-MM-dd')
to_date(when_text, 'yyyy-M-d')
to_date(ts, 'yyyy')
to_date(i, 'yyyyMMdd')
to_date(20240100 + id, 'yyyyMMdd')
to_timestamp(when_text)
to_timestamp(i)
to_timestamp(when_text, 'yyyy-MM-dd HH:mm:ss')
to_timestamp(when_text, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX")
to_timestamp(when_text, 'yyyy-MM-dd[ HH:mm:ss[.SSSSSS]]')
to_timestamp(date_format(ts, 'dd/MMM/yyyy:HH:mm:ss Z'), 'dd/MMM/yyyy:HH:mm:ss Z')
to_timestamp(date_format(ts, 'M/d/yy h:mm a'), 'M/d/yy h:mm a')
to_timestamp(date_format(ts, 'yyyyMMddHHmmss'), 'yyyyMMddHHmmss')
to_timestamp(date_format(ts, 'yyyyMMddHHmmssSSS'), 'yyyyMMddHHmmssSSS')
to_timestamp(date_format(ts, 'yyyy-MM-dd HH:mm'), 'yyyy-MM-dd hh:mm')
to_timestamp(date_format(ts, 'yyyy-DDD'), 'yyyy-DDD')
to_timestamp(upper(date_format(ts, 'MMMM d, yyyy')), 'MMM d, yyyy')
to_timestamp(s, 'EEE yyyy')
try_to_timestamp(when_text)
try_to_timestamp(when_text, 'yyyy-MM-dd')
to_timestamp_ntz(when_text)
to_timestamp_ntz(when_text, 'yyyy-MM-dd HH:mm:ss')
unix_timestamp(ts)
unix_timestamp(day)
unix_timestamp(when_text)
unix_timestamp(when_text, 'yyyy-MM-dd HH:mm:ss.S')
to_unix_timestamp(ntz)
unix_timestamp(big)
from_unixtime(i)
from_unixtime(big / 1000, 'yyyy-MM-dd')
from_unixtime(num)
timestamp_seconds(i)
timestamp_seconds(big / 1000)
timestamp_seconds(price)
timestamp_seconds(wide)
timestamp_seconds(num)
timestamp_millis(big)
timestamp_millis(d)
timestamp_micros(big)
unix_seconds(ts)
unix_millis(ts)
unix_micros(ts)
unix_millis(when_text)
unix_date(day)
date_from_unix_date(small)
SELECT year(ts), quarter(ts), month(ts), day(ts), dayofmonth(day), dayofweek(day), weekday(day), dayofyear(day), weekofyear(day), hour(ts), minute(ts), second(ts), hour(ntz), hour(day) FROM source
year(when_text)
year(i)
SELECT extract(YEAR FROM ts), extract(week FROM day), extract(DOW FROM day), extract(DOW_ISO FROM day), extract(YEAROFWEEK FROM day), extract(SECOND FROM ts), date_part('doy', ts) FROM source
extract(EPOCH FROM ts)
monthname(day)
date_add(day, n)
date_add(ts, 1)
date_add(day, big)
date_sub(when_text, 30)
dateadd(day, 1)
datediff(day, '2024-01-01')
datediff(ts, day)
add_months(day, n)
last_day(day)
next_day(day, 'Mon')
months_between(ts, '2024-01-31')
months_between(day, ntz, false)
SELECT trunc(day, 'MM'), trunc(day, 'year'), trunc(day, 'week'), trunc(ts, 'quarter'), trunc(day, 'day') FROM source
SELECT date_trunc('hour', ts), date_trunc('DAY', ts), date_trunc('week', ts), date_trunc('month', day), date_trunc('millisecond', ts), date_trunc('minute', ntz), date_trunc('x', ts) FROM source
make_date(2024, id, 31)
make_timestamp(2024, 2, 28 + n, id, 0, 30.5)
day + 1
day - n
day - DATE '2024-01-01'
ts - ntz
ts - day
ts + 1
day + INTERVAL 1 DAY
day - INTERVAL 1 MONTH
day + INTERVAL 36 HOURS
ts + INTERVAL '1' YEAR
ts - INTERVAL 1 DAY 2 HOURS
ts + INTERVAL '1 02:03:04.5' DAY TO SECOND
ts - INTERVAL '90 minutes'
ntz + INTERVAL 2 WEEKS
when_text + INTERVAL 1 HOUR
ts + n * INTERVAL 1 MINUTE
ts - ntz > INTERVAL 30 DAYS
ts + INTERVAL 1 MONTH 1 DAY
SELECT INTERVAL 1 DAY + INTERVAL 5 MINUTE, INTERVAL -14 MONTHS, INTERVAL '1-2' YEAR TO MONTH, INTERVAL 1.5 SECONDS, INTERVAL 100 MILLISECONDS, -INTERVAL 3 HOURS
timestampadd(HOUR, n, ts)
dateadd(MONTH, 1, day)
timestampdiff(MINUTE, ntz, ts)
timestampdiff(MONTH, ts, ntz)
datediff(DAY, ntz, ts)
from_utc_timestamp(ts, 'America/New_York')
from_utc_timestamp(ts, 'Asia/Kolkata')
from_utc_timestamp(when_text, 'PST')
to_utc_timestamp(ntz, 'America/New_York')
to_utc_timestamp(ts, '+05:30')
from_utc_timestamp(ts, 'Mars/Base')
convert_timezone('UTC', 'Asia/Tokyo', ntz)
convert_timezone('Europe/Berlin', ntz)
-- zone: America/New_York
SELECT ts, CAST(ts AS date) AS a, CAST(ntz AS timestamp) AS b, CAST(ts AS timestamp_ntz) AS c, CAST(day AS timestamp) AS e, hour(ts), unix_timestamp(day), current_timezone() FROM source
date_format(ts, 'yyyy-MM-dd HH:mm:ss X XX XXX XXXXX x Z')
date_format(ntz, 'yyyy-MM-dd HH:mm')
unix_micros(CAST(when_text AS timestamp))
unix_micros(to_timestamp(CAST(ntz AS string), 'yyyy-MM-dd HH:mm:ss'))
from_unixtime(i)
unix_micros(ts + INTERVAL 1 DAY)
unix_micros(ts + INTERVAL 24 HOURS)
unix_micros(ts - INTERVAL 8 MONTHS)
unix_micros(timestampadd(HOUR, 25, ts))
ts - TIMESTAMP '2024-03-11 00:00:00'
timestampdiff(HOUR, ts, TIMESTAMP '2024-03-11 00:00:00')
SELECT unix_micros(date_trunc('hour', ts)) AS h, unix_micros(date_trunc('day', ts)) AS dd, unix_micros(date_trunc('minute', ts)) AS m, unix_micros(date_trunc('year', ts)) AS y FROM source
months_between(ts, day)
to_json(struct(ts, ntz, day))
-- zone: Asia/Kolkata
SELECT ts, to_date(ts), date_trunc('hour', ts), date_format(timestamp_millis(i), 'yyyy-MM-dd-HH') FROM source
-- zone: +08:00
SELECT ts, day = ts, unix_timestamp(ntz) FROM source
