import { expect, test } from './wizard';

test('the charts follow the answers, and each is a table to a screen reader', async ({ wizard }) => {
  const { page } = wizard;
  const chart = (name: RegExp) => page.getByRole('table', { name });
  await wizard.example();
  await wizard.sink();

  await wizard.box('Rows in the table today').fill('3M');
  await page.keyboard.press('Tab');
  const today = chart(/^Estimated cost of an upsert/).getByRole('row', { name: /^3M today/ });
  await expect(today.getByRole('cell').first()).toHaveText('1×');
  await expect(chart(/^A commit at the horizon touches/)).toContainText(/copy-on-write.*merge-on-read.*the batch/);

  await page.getByLabel('Override index').selectOption('BUCKET');
  await page.getByLabel('Override buckets').fill('2');
  await page.keyboard.press('Tab');
  const sizes = chart(/^The size of a bucket.*against the 2 GiB limit/);
  await expect(sizes.getByRole('columnheader').last()).toHaveText('2 buckets');
  await expect(sizes.getByRole('row', { name: /^5 y horizon/ })).toBeAttached();

  await wizard.button(/^Rows by bucket/).click();
  await expect(wizard.group('Buckets').getByRole('rowheader', { name: /^bucket [01]$/ })).toHaveCount(2);
});
