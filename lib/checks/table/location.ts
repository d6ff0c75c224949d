import type { Check } from '../check';

export const location: Check = ({ table }) => {
  const place = { field: 'table.location' };
  if (table.location === null) {
    return [
      {
        id: 'no-location',
        severity: 'info',
        message: "With no location, the table goes in Spark's warehouse folder, and DROP TABLE deletes its data.",
        place,
      },
    ];
  }
  // Hadoop expands these when Hudi reads by path.
  const [pattern] = /[*?[\]{}\\]/.exec(table.location) ?? [];
  if (!pattern) return [];
  return [
    {
      id: 'pattern-in-location',
      severity: 'warning',
      message: `The location holds "${pattern}", which Hadoop reads as part of a file pattern, so a read by path can miss the table.`,
      place,
    },
  ];
};
