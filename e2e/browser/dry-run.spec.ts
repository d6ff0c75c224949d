import AxeBuilder from '@axe-core/playwright';
import type { Locator } from '@playwright/test';
import { designOver } from '../cases/batches';
import { expect, test, type Wizard } from './wizard';

const HEADER = 'ticket_id,state,title,revision';

const DESIGN = designOver('ticket_id int, state string, title string, revision int', {
  table: { name: 'tickets' },
  sink: { key: ['ticket_id'], ordering: ['revision'], partition: ['state'] },
  workload: { keyScope: 'table', rowsChangePartition: false },
});

/** Each list of lines is a file. */
async function dryRun(wizard: Wizard, files: string[][]): Promise<void> {
  await wizard.drop('design.json', JSON.stringify(DESIGN));
  await expect(wizard.artifact()).toContainText('tickets');
  await wizard.step('Source');
  await wizard.page
    .getByRole('main')
    .locator('input[type=file]')
    .first()
    .setInputFiles(
      files.map((lines, at) => ({
        name: `${at + 1}.csv`,
        mimeType: 'text/csv',
        buffer: Buffer.from([HEADER, ...lines].join('\n')),
      })),
    );
  await expect(wizard.page.getByText('your answers are kept')).toBeVisible();
  await wizard.step('Sink');
  await wizard.page.getByRole('tab', { name: /^Dry run/ }).click();
}

const totals = (wizard: Wizard): Locator => wizard.group('Rows in and rows kept');

async function openHistory(wizard: Wizard, fate: string, key: string): Promise<Locator> {
  await wizard.button(fate).click();
  await wizard.page
    .getByRole('list', { name: /^Rows: / })
    .getByRole('button')
    .first()
    .click();
  return wizard.page.getByRole('region', { name: `History of ${key}` });
}

test('shows what became of each row and why, and a fix clears the duplicate', async ({ wizard }) => {
  await dryRun(wizard, [
    ['701,open,Printer,1', '702,open,<b>Newer</b>,5'],
    ['701,solved,Printer,2', '702,open,Older,4', '703,open,One,1', '703,open,Other,1'],
  ]);
  await expect(totals(wizard)).toContainText(/6 rows in.*2 commits.*4 rows kept.*3 keys in 2 folders/);

  const late = await openHistory(wizard, '1 ignored as late', '702');
  await expect(late).toContainText('revision 4 is below 5');
  await expect(late.locator('[data-kept]')).toContainText('<b>Newer</b>');
  await expect(await openHistory(wizard, '1 tied', '703')).toContainText('This result is arbitrary');
  await expect(await openHistory(wizard, '1 duplicated', '701')).toContainText('The table ends with 2 rows');
  expect((await new AxeBuilder({ page: wizard.page }).analyze()).violations).toEqual([]);

  await wizard.page.getByRole('tab', { name: 'Folders and keys' }).click();
  await expect(wizard.page.getByRole('row', { name: /state=solved/ })).toContainText('701');

  await wizard.errors().getByRole('button', { name: 'Use a global index' }).click();
  await expect(totals(wizard)).toContainText('3 rows kept');
  await expect(wizard.button('1 moved')).toBeVisible();
  await expect(wizard.errors()).toHaveCount(0);
});

test('cuts one file into commits, and fails only the commit with a null key', async ({ wizard }) => {
  await dryRun(wizard, [['1,open,a,1', '2,open,b,1', '3,open,c,1', '4,open,d,1', '5,open,e,1', ',open,f,1']]);
  await expect(totals(wizard)).toContainText('4 rows kept');
  await expect(wizard.button('1 lost with its commit')).toBeVisible();
  await wizard.page.getByRole('radiogroup', { name: 'Cut into commits' }).getByLabel('1', { exact: true }).check();
  await expect(totals(wizard)).toContainText('0 rows kept');
});

test('replays 100,000 rows in the worker, and sends the page only what it shows', async ({ wizard }) => {
  await dryRun(wizard, [Array.from({ length: 100_000 }, (_, at) => `${at % 60_000},open,title,${at}`)]);
  await expect(totals(wizard)).toContainText(/100,000 rows in.*60,000 rows kept/);
  expect(wizard.page.workers().length).toBeGreaterThan(0);
  await expect(wizard.page.getByRole('list', { name: 'Rows: updated' }).getByRole('listitem')).toHaveCount(8);
  await wizard.page.getByRole('searchbox', { name: 'Find a record key' }).fill('39999');
  await expect(wizard.page.getByRole('region', { name: 'History of 39999' })).toContainText(
    'revision 99999 is above 39999',
  );
});
