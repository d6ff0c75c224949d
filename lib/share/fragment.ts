export const DESIGN_PREFIX = '#design=';

/** Whether the fragment is a design's, or what is left of one. */
export const isDesignFragment = (fragment: string): boolean =>
  fragment.startsWith(DESIGN_PREFIX) || (fragment.length > 1 && DESIGN_PREFIX.startsWith(fragment));
