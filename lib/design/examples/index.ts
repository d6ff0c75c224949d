import type { Example } from './example';
import { orders } from './orders';
import { pageEvents } from './page-events';
import { stores } from './stores';

export type { Example };

export const EXAMPLES: readonly Example[] = [orders, pageEvents, stores];
