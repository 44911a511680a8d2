/** Keeps the engine's files in step with the browser's storage: the table's database, and the counts. */
import { PIECE_BYTES } from "./storage.js";

/** @import { Storage } from "./storage.js" */

const PATH = "/table/threecard.sqlite3";

export class StoredFiles {
  /** The pieces of the database that differ from what is stored. @type {Set<number>} */
  #changed = new Set();
  #allChanged = true;
  /** The stored revision that the engine holds. @type {string | null} */
  #revision = null;
  /** @type {Set<string>} */
  #counts = new Set();
  /** What is wrong with the stored table. @type {string | undefined} */
  damage;
  /** That table, as it is stored. @type {Blob | undefined} */
  unreadable;

  /** @param {any} files Pyodide's file system @param {any} engine @param {Storage | null} storage */
  constructor(files, engine, storage) {
    this.files = files;
    this.engine = engine;
    this.storage = storage;
    for (const folder of ["/table", "/counts", "/stored-counts"]) files.mkdirTree(folder);
    this.#watchWrites();
    if (!storage) engine.open();
  }

  /** Notes which pieces of the database SQLite writes to. */
  #watchWrites() {
    const write = this.files.write;
    /** @type {(stream: any, buffer: unknown, offset: number, length: number, position?: number, own?: boolean) => number} */
    this.files.write = (stream, buffer, offset, length, position, own) => {
      if (stream.path === PATH) {
        const start = position ?? stream.position;
        const first = Math.floor(start / PIECE_BYTES);
        for (let at = first; at * PIECE_BYTES < start + length; at++) this.#changed.add(at);
      }
      return write(stream, buffer, offset, length, position, own);
    };
  }

  /** Take up what another tab has stored, or at first what an earlier visit did. */
  async refresh() {
    const newer = await this.storage?.readNewer(this.#revision);
    if (!newer) return;
    const content = newer.content && new Uint8Array(await newer.content.arrayBuffer());
    this.engine.close();
    for (const name of this.files.readdir("/table").slice(2)) this.files.unlink(`/table/${name}`);
    if (content) this.files.writeFile(PATH, content);
    this.#changed.clear();
    this.#revision = newer.revision;
    this.damage = this.engine.open();
    this.unreadable = this.damage ? newer.content : undefined;
    this.#allChanged = !newer.inPieces || Boolean(this.damage);
  }

  /** Stores the pieces that changed. Resolves with false if another tab stored a change first. */
  async store() {
    if (!this.storage) return true;
    const size = this.files.stat(PATH).size;
    const count = Math.ceil(size / PIECE_BYTES);
    const wanted = this.#allChanged ? Array(count).keys() : this.#changed;
    const stream = this.files.open(PATH, "r");
    const pieces = new Map();
    for (const at of [...wanted].filter((at) => at < count)) {
      const piece = new Uint8Array(Math.min(PIECE_BYTES, size - at * PIECE_BYTES));
      this.files.read(stream, piece, 0, piece.length, at * PIECE_BYTES);
      pieces.set(at, piece);
    }
    this.files.close(stream);
    const known = this.#revision;
    this.#revision = null; // until it is stored, what the engine holds does not count
    this.#revision = await this.storage.write(known, pieces, count);
    this.#changed.clear();
    this.#allChanged = false;
    this.damage = undefined;
    return Boolean(this.#revision);
  }

  /** Lets the engine read the counts that earlier visits stored, so that it need not solve again. */
  async offerCounts() {
    const stored = (await this.storage?.counts().catch(() => [])) ?? [];
    this.files.mount(this.files.filesystems.WORKERFS, { files: stored }, "/stored-counts");
    for (const { name } of stored) {
      this.files.symlink(`/stored-counts/${name}`, `/counts/${name}`);
      this.#counts.add(name);
    }
  }

  /** Stores the engine's new counts, and drops those that it has dropped to stay within its limit. */
  async keepNewCounts() {
    const names = this.files.readdir("/counts");
    for (const name of [...this.#counts].filter((name) => !names.includes(name))) {
      this.#counts.delete(name);
      await this.storage?.dropCounts(name).catch(() => {});
    }
    for (const name of names) {
      if (!name.endsWith(".npz") || this.#counts.has(name)) continue;
      this.#counts.add(name);
      await this.storage
        ?.keepCounts(new File([this.files.readFile(`/counts/${name}`)], name))
        .catch(() => {});
    }
  }
}
