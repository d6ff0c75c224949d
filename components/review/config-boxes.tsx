import { FolderOpen, Plus, X } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import type { ReviewFile } from '@/lib/review';
import { Button, IconButton } from '../ui/button';
import { takePickedFiles } from '../ui/pick-files';

const HINT = `Paste Spark or Flink DDL, a .properties file, hoodie.properties,
a job in Python, Scala or Java, or a spark-submit line.

Nothing is run, and nothing leaves this browser.`;

interface ConfigBoxProps {
  label: string;
  name: string;
  text: string;
  placeholder?: string;
  onChange(text: string): void;
}

export function ConfigBox({ label, name, text, placeholder, onChange }: ConfigBoxProps): ReactNode {
  return (
    <textarea
      aria-label={label}
      data-file={name}
      value={text}
      placeholder={placeholder}
      onChange={({ target }) => onChange(target.value)}
      rows={Math.min(Math.max(text.split('\n').length + 1, 10), 28)}
      wrap="off"
      spellCheck={false}
      className="block w-full rounded border border-edge bg-page p-2.5 font-mono text-xs leading-5 placeholder:text-soft"
    />
  );
}

/** A name that no other file has, since findings and corrections go by it. */
export function freeName(wanted: string, files: ReviewFile[]): string {
  let name = wanted;
  for (let count = 2; files.some((file) => file.name === name); count++) name = `${count}/${wanted}`;
  return name;
}

interface ConfigBoxesProps {
  files: ReviewFile[];
  onChange(files: ReviewFile[]): void;
  onPick(files: File[]): void;
}

export function ConfigBoxes({ files, onChange, onPick }: ConfigBoxesProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className="space-y-3">
      {files.map((file, at) => (
        <div key={at}>
          <div className="flex min-h-6 items-center justify-between font-mono text-xs text-soft">
            {file.name}
            {files.length > 1 && (
              <IconButton icon={X} label={`Remove ${file.name}`} onClick={() => onChange(files.toSpliced(at, 1))} />
            )}
          </div>
          <ConfigBox
            {...file}
            label={at === 0 ? 'Table config' : `File ${at + 1}`}
            placeholder={at === 0 ? HINT : 'Another job on the same table, or its hoodie.properties'}
            onChange={(text) => onChange(files.with(at, { ...file, text }))}
          />
        </div>
      ))}
      <div className="flex flex-wrap gap-2">
        <Button
          icon={Plus}
          onClick={() => onChange([...files, { name: freeName(`Config ${files.length + 1}`, files), text: '' }])}
        >
          Add another job
        </Button>
        <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
          Open files
        </Button>
        <input ref={picker} type="file" multiple hidden onChange={(event) => onPick(takePickedFiles(event))} />
      </div>
    </div>
  );
}
