import { expect, test } from 'vitest';
import { withoutSecrets } from './origin-secrets';

test.each([
  ['jdbc:postgresql://db/shop?user=a&password=x&ssl=true', 'jdbc:postgresql://db/shop?user=a&ssl=true'],
  ['jdbc:postgresql://db/shop?password=x&sslpassword=y', 'jdbc:postgresql://db/shop'],
  ['jdbc:mysql://root:p@ss@db:3306/shop', 'jdbc:mysql://db:3306/shop'],
  ['jdbc:sqlserver://db:1433;user=a@b;Password={x;y};encrypt=true', 'jdbc:sqlserver://db:1433;user=a@b;encrypt=true'],
  ['jdbc:oracle:thin:scott/tiger@//db:1521/shop', 'jdbc:oracle:thin:@//db:1521/shop'],
  ['jdbc:db2://db:50000/shop:password=x;user=a;', 'jdbc:db2://db:50000/shop:user=a;'],
  ['https://key:secret@registry:8081', 'https://registry:8081'],
  ['s3a://AKIA:ab/cd@bucket/orders', 's3a://bucket/orders'],
])('%s loses its secret', (address, expected) => {
  expect(withoutSecrets(address)).toBe(expected);
});

test.each([
  'abfss://container@account.dfs.core.windows.net/orders',
  'jdbc:oracle:thin:@//db:1521/shop',
  'jdbc:postgresql://db:5432/shop?user=me@example.com',
  'jdbc:mysql://db/shop?allowPublicKeyRetrieval=true',
  'hdfs://namenode:8020/home/me@example.com',
  's3a://lake/tokens/token=abc',
  'kafka-1:9092,kafka-2:9092',
])('%s holds none', (address) => {
  expect(withoutSecrets(address)).toBe(address);
});
