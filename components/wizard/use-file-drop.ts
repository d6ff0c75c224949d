import { useState, type DragEvent, type HTMLAttributes } from 'react';

const carriesFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer.types.includes('Files');

/** The whole page takes a drop: a near miss would otherwise make the browser leave for the file. */
export function useFileDrop(onDrop: (files: File[]) => void): [dragging: boolean, HTMLAttributes<HTMLElement>] {
  const [dragging, setDragging] = useState(false);
  return [
    dragging,
    {
      onDragOver(event) {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setDragging(true);
      },
      onDragLeave: ({ relatedTarget }) => relatedTarget || setDragging(false),
      onDrop(event) {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        setDragging(false);
        onDrop([...event.dataTransfer.files]);
      },
    },
  ];
}
