import type { Emitter } from '../artifact';
import { createTable } from './create-table';
import { write } from './write';

export const sparkSql: Emitter = (plan) => (plan.writers.includes('spark-sql') ? [createTable(plan), write(plan)] : []);
