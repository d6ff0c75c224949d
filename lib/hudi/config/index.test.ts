import { expect, test } from 'vitest';
import { findOption, hasClass } from '.';

test('an old name finds the option that replaced it', () => {
  expect(findOption('1.2.0', 'hoodie.cleaner.policy')?.key).toBe('hoodie.clean.policy');
  expect(findOption('0.15.0', 'hoodie.clean.policy')).toBeUndefined();
  expect(findOption('1.1.0', 'precombine.field', 'flink')?.key).toBe('ordering.fields');
  expect(findOption('1.0.2', 'ordering.fields', 'flink')).toBeUndefined();
});

test("a release with no bundle has its line's values and classes", () => {
  expect(findOption('1.1.2', 'hoodie.index.type')?.values).toContain('RECORD_LEVEL_INDEX');
  expect(findOption('1.0.0', 'hoodie.index.type')?.values).not.toContain('RECORD_LEVEL_INDEX');
  expect(hasClass('0.14.1', 'org.apache.hudi.client.transaction.lock.StorageBasedLockProvider')).toBe(false);
});

test('what was read in source says where, and a default that was not read is absent', () => {
  expect(findOption('1.2.0', 'hoodie.streamer.transformer.sql')?.readIn).toMatch(/SqlTransformerConfig\.java$/);
  expect(findOption('1.2.0', 'hoodie.index.type')?.readIn).toBeUndefined();
  expect(findOption('0.14.0', 'metadata.enabled', 'flink')?.default).toBe('false');
  expect(findOption('1.2.0', 'metadata.enabled', 'flink')?.default).toBeUndefined();
});
