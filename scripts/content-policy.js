import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const CHARSET = '<meta charSet="utf-8"/>';

/** @type {(script: string) => string} */
const hashOf = (script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`;

/**
 * @param {string} html
 * @returns {string}
 */
function policyFor(html) {
  const inlineScripts = [...html.matchAll(/<script(?![^>]* src=)[^>]*>(.*?)<\/script>/gs)].map(([, script = '']) =>
    hashOf(script),
  );
  return [
    "default-src 'self'",
    `script-src 'self' ${inlineScripts.join(' ')}`,
    // Monaco writes its own style elements, and embeds its icons and underlines.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/**
 * Writes the content security policy into each page, so that it holds on a host that sets no headers.
 * It comes after the build, because it names Next's inline scripts by their hashes.
 * @param {string} site
 * @returns {void}
 */
export function addContentPolicy(site) {
  for (const name of readdirSync(site).filter((name) => name.endsWith('.html'))) {
    const html = readFileSync(join(site, name), 'utf8');
    if (!html.includes(CHARSET)) throw new Error(`${name} has no ${CHARSET} to put the content security policy after.`);
    const meta = `<meta http-equiv="Content-Security-Policy" content="${policyFor(html)}"/>`;
    writeFileSync(join(site, name), html.replace(CHARSET, CHARSET + meta));
  }
}
