import { expect, test } from 'vitest';
import { parseType, printType } from './type-text';

test.for([
  ['BIGINT', 'bigint'],
  ['long', 'bigint'],
  ['varchar(10)', 'string'],
  ['DECIMAL', 'decimal(10,0)'],
  ['numeric( 12 , 2 )', 'decimal(12,2)'],
  ['MAP<STRING, ARRAY<INT>>', 'map<string,array<int>>'],
  ['struct<a int, b decimal(3,1)>', 'struct<a:int,b:decimal(3,1)>'],
  ['struct<a struct<b:int>>', 'struct<a:struct<b:int>>'],
  ["STRUCT<a: INT NOT NULL COMMENT 'x, y'>", 'struct<a:int>'],
  ['struct<+1:int,order id:string,`a:``b`:struct<>>', 'struct<`+1`:int,`order id`:string,`a:``b`:struct<>>'],
])('%s is %s, which reads back as itself', ([text, printed]) => {
  expect(printType(parseType(text!))).toBe(printed);
  expect(parseType(printed!)).toEqual(parseType(text!));
});

test.for([
  ['text', '"text" is not a Spark type'],
  ['decimal(39,0)', '1 to 38 digits'],
  ['array<int', 'Expected ">"'],
  ['int; DROP', 'Expected nothing more'],
  [`${'array<'.repeat(101)}int${'>'.repeat(101)}`, 'nested more than 100 deep'],
])('%s is refused', ([text, cause]) => expect(() => parseType(text!)).toThrow(cause));
