import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { toUtf8 } from '../../schema/value-text';
import { isSince } from '../context';
import { textOfBytes } from '../evaluation/casts';
import type { Run } from '../evaluation/run';
import { fail, shown, unsupported } from '../problems';
import { literalOf, type Expression } from '../tree';
import { STRING } from '../typing/data-types';
import type { CallSite, Family } from './definition';

export const toBase64 = (bytes: Uint8Array): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));

function fromBase64(text: string): Uint8Array {
  const letters = text.replace(/[^A-Za-z\d+/=]/g, '');
  if (!/^([^=]{4})*([^=]{2}(==)?|[^=]{3}=?)?$/.test(letters)) unsupported('unbase64 of text that is not Base64');
  return Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0));
}

const unsigned = (value: bigint): bigint => BigInt.asUintN(64, value);

/** Reads digits up to the first that the base lacks, as an unsigned long. A negative target base gives a signed one. */
function convertBase(written: string, from: number, to: number, run: Run): string | null {
  const text = written.replace(/^ +| +$/g, '');
  if (text === '' || from < 2 || from > 36 || Math.abs(to) < 2 || Math.abs(to) > 36) return null;
  const negative = text.startsWith('-');
  if (text.length > 64) unsupported('conv of more than 64 digits');
  let value = 0n;
  for (const letter of text.slice(Number(negative))) {
    const digit = parseInt(letter, from);
    if (Number.isNaN(digit)) break;
    value = value * BigInt(from) + BigInt(digit);
  }
  if (value !== unsigned(value)) value = run.ansi ? fail(`${shown(text)} overflows conv`) : unsigned(-1n);
  const isHigh = value >= 2n ** 63n;
  if (to > 0) return (!negative ? value : unsigned(isHigh ? -1n : -value)).toString(to).toUpperCase();
  return `${negative || isHigh ? '-' : ''}${(isHigh ? unsigned(-value) : value).toString(-to).toUpperCase()}`;
}

const inUtf8 = (args: Expression[], site: CallSite): Expression[] =>
  args.length === 2 && /^utf-8$/i.test(String(site.constant(args[1]!)))
    ? args
    : unsupported(`${site.name} with anything but 'UTF-8'`, site);

function urlDecode(text: string): string {
  try {
    return decodeURIComponent(text.replaceAll('+', ' '));
  } catch {
    return unsupported('url_decode of text that is not well encoded');
  }
}

export const encodings: Family = {
  hex: {
    takes: 'value: bigint|binary|string',
    returns: 'string',
    value: (value: bigint | string | Uint8Array) =>
      (typeof value === 'bigint'
        ? unsigned(value).toString(16)
        : bytesToHex(typeof value === 'string' ? toUtf8(value) : value)
      ).toUpperCase(),
  },
  unhex: {
    takes: 'text: string',
    returns: 'binary',
    nullable: true,
    value: (text: string) => (/^[\da-f]*$/i.test(text) ? hexToBytes(text.length % 2 ? `0${text}` : text) : null),
  },
  bin: { takes: 'value: bigint', returns: 'string', value: (value: bigint) => unsigned(value).toString(2) },
  conv: {
    takes: 'digits: string, from_base: int, to_base: int',
    returns: 'string',
    nullable: true,
    prepare: (_, run) => (text: string, from: number, to: number) => convertBase(text, from, to, run),
  },
  base64: {
    takes: 'bytes: binary',
    returns: 'string',
    nullable: true,
    prepare:
      (_, { context }) =>
      (bytes: Uint8Array) =>
        isSince(context, '3.3') ? toBase64(bytes).replace(/.{76}(?=.)/g, '$&\r\n') : toBase64(bytes),
  },
  unbase64: { takes: 'text: string', returns: 'binary', value: fromBase64 },
  encode: { takes: 'text: string, charset: string', coerce: inUtf8, returns: 'binary', nullable: true, value: toUtf8 },
  decode: {
    takes: 'value: any, charset_or_search: any, ...more: any',
    rewrite([value, ...rest], site) {
      if (rest.length < 2) return undefined;
      const branches = rest.map((arg, at) =>
        at % 2 === 0 && at < rest.length - 1 ? site.call('<=>', [value!, arg]) : arg,
      );
      // With no fallback, Spark's is a NULL string.
      const fallback = rest.length % 2 === 0 ? [literalOf(STRING, null, site)] : [];
      return isSince(site.context, '3.4')
        ? site.named(site.call('case', [...branches, ...fallback]), [value!, ...rest])
        : unsupported('this form of decode', site);
    },
    coerce: (args, site) =>
      args[0]!.type.kind === 'binary' ? inUtf8(args, site) : unsupported('this form of decode', site),
    returns: 'string',
    nullable: true,
    value: textOfBytes,
  },
  url_encode: {
    takes: 'text: string',
    returns: 'string',
    nullable: true,
    value: (text: string) =>
      encodeURIComponent(text.replace(/\p{Surrogate}/gu, '?')).replace(/[!'()~]|%20/g, (found) =>
        found === '%20' ? '+' : `%${found.charCodeAt(0).toString(16).toUpperCase()}`,
      ),
  },
  url_decode: { takes: 'text: string', returns: 'string', nullable: true, value: urlDecode },
};
