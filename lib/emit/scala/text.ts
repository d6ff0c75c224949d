import { SECRETS } from '../../design/origin';
import { comment, lines } from '../comments';
import type { ReaderOption } from '../jobs/reader';

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A one-line literal. JSON's escapes are Scala's too. */
export const scalaString = (text: string): string =>
  JSON.stringify(text).replace(/[\p{Cc}\u2028\u2029]/gu, unicodeEscape);

/** A member's value that keeps its lines. Triple quotes have no escapes, yet Scala 2 decodes \u inside them. */
export function scalaBlock(text: string): string {
  const rows = text.split('\n');
  if (/"""|\\u|(?![\n\t])[\p{Cc}\p{Cs}]/u.test(text)) {
    return lines('Seq(', rows.map((row) => `  ${scalaString(row)}`).join(',\n'), ').mkString("\\n")');
  }
  return lines('"""', ...rows.map((row) => `  |${row}`), '  |""".stripMargin');
}

function optionValue(option: ReaderOption): string {
  if ('value' in option) return scalaString(option.value);
  if ('variable' in option) return `sys.env("${option.variable}")`;
  const login = `username=\${quoted("${SECRETS.kafkaUser}")} password=\${quoted("${SECRETS.kafkaPassword}")}`;
  return `s"${option.loginModule} required ${login};"`;
}

export const scalaMap = (options: ReaderOption[]): string =>
  lines(
    'Map(',
    options
      .map((option) =>
        lines(
          'why' in option && option.why && comment('//', option.why, '  '),
          `  ${scalaString(option.key)} -> ${optionValue(option)}`,
        ),
      )
      .join(',\n'),
    ')',
  );

type Text = string | false | null | undefined;

/** One concern of the job: what it imports, and the members that it adds to the object. */
export interface Part {
  imports?: Text[];
  values?: Text[];
  methods?: Text[];
}
