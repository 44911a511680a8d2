/** The table's database in the browser's storage, with a revision that lets two tabs take turns safely. */

const STORE = "table";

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

  /**
   * What is stored, unless it is the revision already `known`.
   * @param {string | null} known
   * @returns {Promise<{revision: string, content?: Uint8Array} | null>}
   */
  async readNewer(known) {
    const store = this.database.transaction(STORE).objectStore(STORE);
    const revision = (await settled(store.get("revision"))) ?? "";
    return revision === known ? null : { revision, content: await settled(store.get("content")) };
  }

  /**
   * Store `content` in one transaction, unless another tab has stored something since the revision `known`.
   * @param {string | null} known
   * @param {Uint8Array} content
   * @returns {Promise<string | null>} the new revision, once it is on the disk
   */
  replace(known, content) {
    const transaction = this.database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    const current = store.get("revision");
    /** @type {string | null} */
    let revision = null;
    current.onsuccess = () => {
      if ((current.result ?? "") !== known) return;
      revision = crypto.getRandomValues(new Uint32Array(4)).join("-");
      try {
        store.put(content, "content");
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
}
