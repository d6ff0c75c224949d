import { expect, test } from 'vitest';
import { WorkStore } from './work-store';

const workloadOf = (store: WorkStore) => store.read().work.design.workload;

test('a value that the design cannot hold is refused and changes nothing', () => {
  const store = new WorkStore();
  expect(store.edit({ target: { timeZone: 'Europe/Berl' } })).toMatch(/^Not a time zone/);
  expect(store.read().work.design.target).toBeUndefined();
  expect(store.read().past).toEqual([]);
});

test('keystrokes in one field are undone together, and measurements are no step', () => {
  const store = new WorkStore();
  store.edit({ workload: { batchRows: 9 } }, 'workload.batchRows');
  for (const rows of [5, 50, 500]) store.edit({ workload: { rows } }, 'workload.rows');
  store.measure({ measured: { sample: { rows: 3 } } });

  store.undo();
  expect(workloadOf(store)).toEqual({ batchRows: 9 });
  store.redo();
  expect(workloadOf(store)).toEqual({ batchRows: 9, rows: 500 });
});

test('without storage the work goes on, and is marked as not saved', () => {
  const store = new WorkStore();
  store.edit({ workload: { rows: 5 } });
  expect(store.read()).toMatchObject({ saved: false, work: { design: { workload: { rows: 5 } } } });
});
