import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sampleContext } from './answers/answer';
import { quoteName, quoteString, runSql } from '.';

it('quotes a name only where it must', () => {
  expect(['id', 'order', 'a b', '1st', 'a`b', 'é'].map(quoteName)).toEqual([
    'id',
    '`order`',
    '`a b`',
    '`1st`',
    '`a``b`',
    '`é`',
  ]);
});

it('keeps a string on one line and clear of variable substitution', () => {
  expect(quoteString("it's\n${env:HOME}\\")).toBe("'it\\'s\\n$\\u007Benv:HOME}\\\\'");
});

it('reads back whatever it quotes', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a\'"`\\\n\0;$%_-/*é😀 '), minLength: 1 });
  fc.assert(
    fc.property(text, text, (name, value) => {
      const { table } = runSql(`SELECT ${quoteString(value)} AS ${quoteName(name)}`, sampleContext('3.5'), []);
      expect([table!.columns[0]!.name, table!.rows]).toEqual([name, [[value]]]);
    }),
    { seed: 1 },
  );
});
