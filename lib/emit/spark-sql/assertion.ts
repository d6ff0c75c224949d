import { lines } from '../comments';

/** Runs a query that raises an error. CACHE makes it run where a bare SELECT would wait for someone to read it. */
export const assertion = (name: string, query: string): string =>
  lines(`CREATE OR REPLACE TEMPORARY VIEW ${name} AS`, `${query};`, `CACHE TABLE ${name};`, `UNCACHE TABLE ${name};`);
