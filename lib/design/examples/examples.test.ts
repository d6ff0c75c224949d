import { expect, test } from 'vitest';
import { generate } from '../../pipeline/generate';
import { startDesign } from '../../pipeline/start-design';
import { studySample } from '../../pipeline/study';
import { readSample } from '../../source';
import { applyPatch } from '../edits';
import { parseDesign } from '../parse';
import { EXAMPLES } from '.';

test.each(EXAMPLES)('$title is a valid design that raises no error or warning', async (example) => {
  const sample = await readSample([{ name: example.fileName, blob: new Blob([example.sample()]) }]);
  const answered = applyPatch(startDesign(sample), example.answers);
  const study = studySample(answered, sample.table());
  const design = applyPatch(answered, study.measured);

  expect(parseDesign(design).findings).toEqual([]);
  expect(study.output?.rows).toHaveLength(sample.rowCount);
  const findings = [...sample.findings, ...study.findings, ...generate(design).findings];
  expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
});

test.each(EXAMPLES)('$title has the same sample every time', ({ sample }) => {
  expect(sample()).toBe(sample());
});
