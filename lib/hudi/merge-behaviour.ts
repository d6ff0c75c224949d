import { isGlobalRecordIndex, type IndexName } from './indexes';
import { isAtLeast, type HudiVersion } from './releases';

/** Where releases differ in what they do to a row. Each line was found by replaying histories on real Hudi. */
export interface MergeBehaviour {
  /** A delete in a log file is compared by its ordering value. Otherwise it beats the base file, and loses to any later row. */
  ordersLoggedDeletes: boolean;
  /** A global index compares a delete with the stored row. Otherwise it sends it on unread, and takes the row for gone. */
  ordersGlobalDeletes: boolean;
  /** The index forgets a key at a delete in a log file, even a late one that removes nothing. */
  forgetsKeyAtLoggedDelete: boolean;
  /**
   * Nulls are filled by a payload class that knows no ordering for deletes or folders: a delete beats any stored row
   * and loses to any later row of its batch, and a late row takes the stored one to its own folder.
   */
  fillsByPayload: boolean;
  /** A merge-on-read query takes partition values from the folder's name, as a copy-on-write one always does. */
  readsPartitionFromFolder: boolean;
  /** A new key may have a null ordering value; the write fails only when it must be compared. Otherwise any null fails it. */
  storesNullOrdering: boolean;
  /** A delete whose ordering value is the int 0 counts as having none, and always wins. */
  zeroDeleteWins: boolean;
}

export const mergeBehaviour = (hudi: HudiVersion, index: IndexName, fillsNulls: boolean): MergeBehaviour => ({
  ordersLoggedDeletes: isAtLeast(hudi, '1.0.0'),
  ordersGlobalDeletes: isAtLeast(hudi, '1.1.0'),
  forgetsKeyAtLoggedDelete: isGlobalRecordIndex(index) && !isAtLeast(hudi, '1.1.0'),
  fillsByPayload: fillsNulls && !isAtLeast(hudi, '1.1.0'),
  readsPartitionFromFolder: isAtLeast(hudi, '1.0.0'),
  storesNullOrdering: isAtLeast(hudi, '1.1.0'),
  zeroDeleteWins: isAtLeast(hudi, '1.1.0'),
});
