/**
 * The table's file in the browser's storage, in pieces, so that a move writes only those that it changed. A revision lets
 * two tabs take turns safely. The counts of the five-card games are kept beside it.
 */

const STORE = "table";
export const PIECE_BYTES = 16_384;
/** The key "content" holds this mark, or the whole file if an earlier release stored it. */
const IN_PIECES = new Uint8Array(1);
/** @param {string} kind */
const everyKeyOf = (kind) => IDBKeyRange.bound([kind], [kind, []]);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage {
  /** @param {IDBDatabase} database */
  constructor(database) {
    this.database = database;
  }

  /** @param {string} name */
  static async open(name) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    return new Storage(await settled(request));
  }

  /** @param {IDBTransactionMode} mode */
  #store(mode) {
    return this.database.transaction(STORE, mode).objectStore(STORE);
  }

  /**
   * What is stored, unless it is the revision already `known`.
   * @param {string | null} known
   * @returns {Promise<{revision: string, content?: Blob, inPieces: boolean} | null>}
   */
  async readNewer(known) {
    const store = this.#store("readonly");
    const revision = (await settled(store.get("revision"))) ?? "";
    if (revision === known) return null;
    const whole = await settled(store.get("content"));
    if (whole?.length !== IN_PIECES.length)
      return { revision, content: whole && new Blob([whole]), inPieces: false };
    const pieces = await settled(store.getAll(everyKeyOf("piece")));
    return { revision, content: new Blob(pieces), inPieces: true };
  }

  /**
   * Store some pieces in one transaction, unless another tab has stored something since the revision `known`.
   * @param {string | null} known
   * @param {Map<number, Uint8Array>} pieces
   * @param {number} count how many pieces the whole file has
   * @returns {Promise<string | null>} the new revision, once it is on the disk
   */
  write(known, pieces, count) {
    const transaction = this.database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    const current = store.get("revision");
    /** @type {string | null} */
    let revision = null;
    current.onsuccess = () => {
      if ((current.result ?? "") !== known) return;
      revision = crypto.getRandomValues(new Uint32Array(4)).join("-");
      try {
        for (const [at, piece] of pieces) store.put(piece, ["piece", at]);
        store.delete(IDBKeyRange.bound(["piece", count], ["piece", []]));
        store.put(IN_PIECES, "content");
        store.put(revision, "revision");
      } catch {
        transaction.abort(); // some browsers refuse at once, and others when the transaction ends
      }
    };
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(revision);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** The stored counts, whose bytes are read only when they are used. @returns {Promise<File[]>} */
  counts() {
    return settled(this.#store("readonly").getAll(everyKeyOf("counts")));
  }

  /** @param {string} name */
  dropCounts(name) {
    return settled(this.#store("readwrite").delete(["counts", name]));
  }

  /** @param {File} file */
  keepCounts(file) {
    return settled(this.#store("readwrite").put(file, ["counts", file.name]));
  }
}
