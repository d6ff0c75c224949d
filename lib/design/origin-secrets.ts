import type { Origin } from './origin';

const SECRET_NAME = '[\\w.-]*(?:password|passwd|pwd|secret|token|signature|api_?key|access_?key|account_?key)';

const SECRET_PLACES: [RegExp, string][] = [
  // scheme://user:password@host
  [/(?<=\/\/)[^/@:\s]*:(?!\d+[/;?])[^\s;?]*@/g, ''],
  // Oracle's user/password@host
  [/(?<=^jdbc:oracle:\w+:)[^@/]*\/.*(?=@)/g, ''],
  // ;password=..., where a value in braces may hold semicolons
  [new RegExp(`;\\s*${SECRET_NAME}\\s*=(?:\\{(?:[^}]|\\}\\})*\\}|[^;]*)`, 'gi'), ''],
  [new RegExp(`([?&])${SECRET_NAME}=[^&]*(?:&|$)`, 'gi'), '$1'],
  // DB2's :password=...; and Teradata's ,password=...
  [new RegExp(`(?<=[:,])${SECRET_NAME}=[^;,]*[;,]?`, 'gi'), ''],
];

/** A URL or a path without any password or token that it holds. */
export function withoutSecrets(address: string): string {
  const rest = SECRET_PLACES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), address);
  return rest === address ? address : withoutSecrets(rest.replace(/[?&]$/, ''));
}

const ADDRESS_FIELDS = ['url', 'registryUrl', 'servers', 'path', 'checkpoint', 'rejectedPath'];

/** The fields that hold a secret, each with its text once that is gone. */
export const secretFields = (origin: Origin): Record<string, string> =>
  Object.fromEntries(
    Object.entries(origin).flatMap(([field, text]) =>
      ADDRESS_FIELDS.includes(field) && typeof text === 'string' && withoutSecrets(text) !== text
        ? [[field, withoutSecrets(text)]]
        : [],
    ),
  );
