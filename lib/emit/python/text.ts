import type { Plan } from '../../advice/plan';
import { comment, lines } from '../comments';
import type { ReaderOption } from '../jobs/reader';

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A one-line literal. JSON's escapes are Python's too. */
export const pythonString = (text: string): string =>
  JSON.stringify(text).replace(/[\p{Cc}\u2028\u2029]/gu, unicodeEscape);

/** A literal that keeps its lines, with a line break at each end. */
export function pythonBlock(text: string): string {
  const escaped = text
    .replaceAll('\\', '\\\\')
    .replace(/"(?="")/g, '\\"')
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}]/gu, unicodeEscape);
  return `"""\n${escaped}\n"""`;
}

function optionValue(option: ReaderOption): string {
  if ('value' in option) return pythonString(option.value);
  if ('variable' in option) return `os.environ["${option.variable}"]`;
  return `f"${option.loginModule} required username={USER} password={PASSWORD};"`;
}

export const pythonDict = (options: ReaderOption[]): string =>
  lines(
    '{',
    ...options.map((option) =>
      lines(
        'why' in option && option.why && comment('#', option.why, '    '),
        `    ${pythonString(option.key)}: ${optionValue(option)},`,
      ),
    ),
    '}',
  );

/** A micro-batch has a session of its own, which holds its views. */
export const sessionOf = ({ spark }: Plan, frame: string): string =>
  spark === '3.2' ? `${frame}.sql_ctx.sparkSession` : `${frame}.sparkSession`;
