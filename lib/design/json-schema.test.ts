import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { DESIGN_VERSION, designSchema } from './schema';

const PUBLISHED = 'public/design.schema.json';

test('the published JSON Schema is the one that designs are checked against ("npm run docs" writes it)', async () => {
  const schema = {
    title: `A Tablewright design, version ${DESIGN_VERSION}`,
    ...z.toJSONSchema(designSchema, { target: 'draft-7', io: 'input' }),
  };
  expect(schema).toMatchObject({ required: ['version', 'source'], additionalProperties: false });
  const text = await format(JSON.stringify(schema), { ...(await resolveConfig(PUBLISHED)), filepath: PUBLISHED });
  await expect(text).toMatchFileSnapshot(`../../${PUBLISHED}`);
});
