export const MAX_COLUMNS = 10_000;
export const MAX_NESTING = 100;
