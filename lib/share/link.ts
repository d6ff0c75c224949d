import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { parseDesignText, printDesign, refused, type ParsedDesign } from '../design/parse';
import type { Design } from '../design/schema';
import { MIB } from '../schema/quantities';
import { DESIGN_PREFIX } from './fragment';

const LINK_VERSION = 1;
/** Several times a design of 10,000 commented columns. */
const MAX_DESIGN_BYTES = 16 * MIB;
/** Deflate expands a thousandfold at most, so the limit is passed by little before it is noticed. */
const INFLATE_STEP = 1024;

const toBase64Url = (bytes: Uint8Array): string =>
  btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');

const fromBase64Url = (text: string): Uint8Array => strToU8(atob(text.replaceAll('-', '+').replaceAll('_', '/')), true);

/** 32-bit FNV-1a, which changes whenever a single character does. Deflate itself notices little damage. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** Null when the payload is not deflated text of a sane size. */
function unpack(payload: string): string | null {
  const decoder = new TextDecoder();
  let text = '';
  const inflate = new Inflate((bytes, last) => (text += decoder.decode(bytes, { stream: !last })));
  try {
    const packed = fromBase64Url(payload);
    for (let at = 0; at < packed.length; at += INFLATE_STEP) {
      inflate.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
      if (text.length > MAX_DESIGN_BYTES) return null;
    }
    return text;
  } catch {
    return null;
  }
}

/** `#design=VERSION.PAYLOAD.CHECKSUM`. A browser sends no fragment to the server. */
export function toFragment(design: Design): string {
  const json = JSON.stringify(JSON.parse(printDesign(design)));
  const payload = toBase64Url(deflateSync(strToU8(json), { level: 9 }));
  return `${DESIGN_PREFIX}${LINK_VERSION}.${payload}.${checksum(payload)}`;
}

export function fromFragment(fragment: string): ParsedDesign {
  const [version = '', payload = '', sum] = fragment.slice(DESIGN_PREFIX.length).split('.');
  if (/^\d{1,3}$/.test(version) && Number(version) > LINK_VERSION) {
    return refused(
      'newer-link',
      `This link was made by a newer Tablewright (link format ${version}; this one reads ${LINK_VERSION}). Open it in a newer one.`,
    );
  }
  const json = version === String(LINK_VERSION) && sum === checksum(payload) ? unpack(payload) : null;
  if (json !== null) return parseDesignText(json);
  return refused(
    'damaged-link',
    'This link is damaged: it was cut short or changed on its way. Ask for it again, or for the design file.',
  );
}
