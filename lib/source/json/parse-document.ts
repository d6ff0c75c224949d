import { MAX_NESTING } from '../../schema/limits';
import { Refusal } from '../refusal';
import { JsonFault, JsonParser, type Json } from './parse-json';

/** A schema spends up to four levels of JSON on one level of a type. */
const SCHEMA_DEPTH = 4 * (MAX_NESTING + 1);

/** Parses a schema that is written in JSON. */
export function parseDocument(text: string, file: string): Json {
  try {
    return new JsonParser(text, 0, SCHEMA_DEPTH).value();
  } catch (fault) {
    if (!(fault instanceof JsonFault)) throw fault;
    const line = text.slice(0, fault.at).split('\n').length;
    throw new Refusal('broken-schema', `Line ${line} of ${file} is not JSON: expected ${fault.expected}.`, {
      file,
      line,
    });
  }
}
