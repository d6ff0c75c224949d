import { editor } from 'monaco-editor/editor';

const DARK = matchMedia('(prefers-color-scheme: dark)');

/** Monaco takes six-digit colours, and the style sheet may have been shortened to three. */
function colourOf(name: string): string {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(`--color-${name}`).trim();
  return hex.length === 4 ? hex.replace(/\w/g, '$&$&') : hex;
}

function applyTheme(): void {
  const [ink, soft, accent] = ['ink', 'soft', 'accent'].map(colourOf);
  editor.defineTheme('tablewright', {
    base: DARK.matches ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: ink },
      { token: 'keyword', fontStyle: 'bold' },
      { token: 'comment', foreground: soft },
      { token: 'string', foreground: accent },
      { token: 'number', foreground: accent },
    ],
    colors: {
      'editor.background': colourOf('page'),
      'editor.foreground': ink!,
      'editorLineNumber.foreground': soft!,
      'editorLineNumber.activeForeground': ink!,
      'editorError.foreground': colourOf('error'),
      'editorWarning.foreground': colourOf('warning'),
      'editorWidget.background': colourOf('panel'),
      'editorSuggestWidget.selectedBackground': colourOf('accent-wash'),
      'editorSuggestWidget.selectedForeground': ink!,
      'editorSuggestWidget.selectedIconForeground': ink!,
      'editorSuggestWidget.highlightForeground': accent!,
      'editorSuggestWidget.focusHighlightForeground': accent!,
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, ink!])),
      focusBorder: accent!,
    },
  });
  editor.setTheme('tablewright');
}

/** Gives the editor the page's own colours, light or dark. */
export function followPageTheme(): void {
  applyTheme();
  DARK.addEventListener('change', applyTheme);
}
