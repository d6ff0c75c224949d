import type { Design } from '@/lib/design/schema';

/** The table's name, as far as it is safe in a file's. */
export const fileStemOf = ({ table }: Design): string => table?.name?.replace(/[^\p{L}\p{N}_-]+/gu, '_') || 'table';
