import { HUDI_VERSIONS, type HudiVersion } from './releases';

/** One key column with several partition columns: the one shape whose stored key differs between releases. */
export const hasUnstableKey = (key: readonly string[], partition: readonly string[]): boolean =>
  key.length === 1 && partition.length > 1;

const STORES_BARE: readonly HudiVersion[] = ['0.14.1', '0.15.0', '1.0.0', '1.0.1', '1.0.2'];
const REFUSES: readonly HudiVersion[] = ['0.14.2', '0.15.1'];

/** For that shape: whether the key is stored as `1`, where the other releases store `id:1`. */
export const storesBareKey = (hudi: HudiVersion): boolean => STORES_BARE.includes(hudi);

/** For that shape: whether the release has a guard that stops the write. */
export const refusesUnstableKey = (hudi: HudiVersion): boolean => REFUSES.includes(hudi);

/** For that shape: whether some later release stores the key in the other way. */
export const upgradesChangeKey = (hudi: HudiVersion): boolean =>
  HUDI_VERSIONS.slice(HUDI_VERSIONS.indexOf(hudi)).some((later) => storesBareKey(later) !== storesBareKey(hudi));
