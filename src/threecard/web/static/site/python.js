/** Python under Pyodide, in stages: the table; then the counting; then the rest of the app. */
import { download, FILES, importFile } from "./downloads.js";

/**
 * What the build wrote: each file's size; Pyodide's description of itself; and for each stage, the modules to import.
 * @typedef {{sizes: Record<string, number>, lock: object, imports: Record<string, string[]>}} Build
 */
/** @typedef {"counting" | "app"} Stage */

export const FIRST_FILES = ["python.bin", "library.bin", "runtime.bin", "table.bin"];
/** Lets a move that is waiting go first. */
const giveWay = () => new Promise((resume) => setTimeout(resume));

/** @param {Promise<Blob>} file */
const inflated = async (file) =>
  new Response((await file).stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": "application/wasm" }, // which only the WebAssembly is asked for
  });

/** @param {Promise<Blob>} file */
async function importPacked(file) {
  const script = new Blob([await (await inflated(file)).blob()], { type: "text/javascript" });
  return import(URL.createObjectURL(script));
}

/**
 * Hands Pyodide the two files that it would fetch itself, and wait for ever for if they were cut.
 * @param {Promise<Blob>} wasm
 * @param {Promise<Blob>} library
 */
function answerFetches(wasm, library) {
  const plainFetch = fetch;
  globalThis.fetch = async (address, options) => {
    if (String(address).endsWith("/python_stdlib.zip")) return inflated(library);
    if (String(address).endsWith("/pyodide.asm.wasm")) return inflated(wasm);
    return plainFetch(address, options);
  };
}

/**
 * Rejects if the WebAssembly cannot be started, as when it cannot get its memory. `loadPyodide`
 * only logs that, and never settles.
 */
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const started = instantiate(source, imports);
      started.catch(reject);
      return started;
    };
  });
}

export class Python {
  /** @type {Map<string, Promise<Blob>>} */
  #downloads = new Map();
  /** @type {Map<string, Promise<void>>} */
  #stages = new Map();
  /** @type {any} */
  pyodide;
  /** @type {any} */
  engine;

  /** @param {Build} build */
  constructor(build) {
    this.build = build;
  }

  /** @param {string} name */
  fetch(name) {
    const started = this.#downloads.get(name) ?? download(name, this.build.sizes[name]);
    this.#downloads.set(name, started);
    return started;
  }

  /** @param {string} name */
  async #unpack(name) {
    this.pyodide.unpackArchive(await (await inflated(this.fetch(name))).arrayBuffer(), "zip", {
      extractDir: "/engine",
    });
    this.#downloads.set(name, Promise.resolve(new Blob())); // its memory is free again
  }

  async start() {
    const [wasm, library, packed] = FIRST_FILES.map((name) => this.fetch(name));
    answerFetches(wasm, library);
    const [{ loadPyodide }, runtime] = await Promise.all([
      importFile("pyodide.js"),
      importPacked(packed),
    ]);
    const failure = wasmFailure();
    const loading = loadPyodide({
      indexURL: FILES.href,
      lockFileContents: this.build.lock,
      createPyodideModule: runtime.default,
      env: { THREECARD_CACHE: "/counts", PYTHONDONTWRITEBYTECODE: "1" },
    });
    this.pyodide = await Promise.race([loading, failure]);
    await this.#unpack("table.bin");
    // Importing makes many objects and no garbage, so the collector is told to run less often.
    this.pyodide.runPython("import gc, sys; gc.set_threshold(200_000); sys.path.append('/engine')");
    this.engine = this.pyodide.pyimport("threecard.web.in_browser").Engine("/table");
  }

  /** @param {Stage} name */
  stage(name) {
    const started = this.#stages.get(name) ?? this.#load(name);
    this.#stages.set(name, started);
    return started;
  }

  /** @param {Stage} name */
  async #load(name) {
    this.fetch(`${name}.bin`);
    if (name === "app") await this.stage("counting");
    await this.#unpack(`${name}.bin`);
    this.pyodide.runPython("import sys; sys.path_importer_cache.clear()");
    for (const module of this.build.imports[name]) {
      await giveWay();
      this.pyodide.pyimport(module).destroy();
    }
    if (name === "app") this.engine.start_the_app();
  }
}
