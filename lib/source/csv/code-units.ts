const WORTH_ENCODING = 1000;

/** A text's UTF-16 code units, which scan several times faster than charCodeAt. */
export function codeUnits(text: string): Uint16Array {
  const bytes = text.length > WORTH_ENCODING ? new TextEncoder().encode(text) : undefined;
  if (bytes?.length === text.length) return new Uint16Array(bytes);
  const units = new Uint16Array(text.length);
  for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
  return units;
}
