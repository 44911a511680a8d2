/** Runs the Python engine and its routes under Pyodide. A change to the table is stored before its reply is sent. */
import { Storage } from "./storage.js";

const FILES = new URL("../../", import.meta.url);
const DENIED =
  "This browser does not allow storage, so your table lasts only as long as this tab. To keep it, save it to a file under History.";
const FULL =
  "The browser's storage is full or was refused, so that was not done. Free some space, or save the table to a file under History.";
const RECOVERY = "Open a saved table under History, or clear this site's data to start afresh.";
const NEEDS_THE_TABLE = /api\/v1\/(table|history|rules)|ui\/(seating|save|hint|bankroll)|GET ui\/table-file/;

/** @type {Storage | null} */
let storage = null;
/** The stored revision that the engine holds. @type {string | null} */
let revision = null;
/** What is wrong with that revision. @type {string | undefined} */
let damage;
/** The engine's file system. @type {any} */
let files;

/** @type {(task: string, share?: number | null) => void} */
const report = (task, share) => postMessage({ progress: { task, share: share ?? null } });

/** From here on, what is fetched is reported as progress: Pyodide's own files too. */
async function countDownloads() {
  /** @type {Record<string, number>} */
  const sizes = await (await fetch(new URL("sizes.json", FILES))).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let [loaded, told] = [0, 0];
  const counted = () =>
    new TransformStream({
      transform(chunk, stream) {
        loaded += chunk.length;
        if (loaded <= total && loaded - told > total / 50) {
          told = loaded;
          report("Downloading the engine", (0.5 * loaded) / total);
        }
        stream.enqueue(chunk);
      },
    });
  const plainFetch = fetch;
  /** @type {typeof fetch} */
  globalThis.fetch = async (address, options) => {
    const reply = await plainFetch(address, options);
    if (!reply.ok) throw new Error(`${address} is missing`);
    const headers = {
      "Content-Type": String(address).endsWith(".wasm") ? "application/wasm" : "application/octet-stream",
    };
    return new Response(reply.body?.pipeThrough(counted()), { headers });
  };
}

/** A report holds the charts' script, which the engine looks for where Plotly's Python package would have it. */
async function providePlotly() {
  const script = await (await fetch(new URL("plotly.js", FILES))).text();
  files.mkdirTree("/engine/plotly/package_data");
  files.writeFile("/engine/plotly/package_data/plotly.min.js", script);
}

async function start() {
  await countDownloads();
  const packages = fetch(new URL("engine.zip", FILES)).then((reply) => reply.arrayBuffer());
  const { loadPyodide } = await import(new URL("pyodide/pyodide.mjs", FILES).href);
  const [pyodide, archive] = await Promise.all([loadPyodide(), packages]);
  files = pyodide.FS;
  files.mkdirTree("/engine/plotly");
  report("Unpacking the engine", 0.6);
  pyodide.unpackArchive(archive, "zip", { extractDir: "/engine" });
  report("Starting NumPy", 0.7);
  pyodide.runPython("import sys; sys.path.append('/engine'); import numpy");
  report("Starting the engine", 0.8);
  const engine = pyodide.pyimport("threecard.web.in_browser").Engine("/table");
  storage = await Storage.open(`threecard ${new URL("../", FILES).pathname}`).catch(() => null);
  if (!storage) postMessage({ warning: DENIED });
  return engine;
}

/** Python's bytes, copied out. @param {any} bytes */
function taken(bytes) {
  const copy = bytes.toJs();
  bytes.destroy();
  return copy;
}

/** @type {(error: string) => {status: number, body: string}} */
const refusal = (error) => ({ status: 503, body: JSON.stringify({ error }) });

/**
 * If another tab stores a change first, this request is answered again from that tab's table.
 * @param {any} engine
 * @param {{method: string, path: string, body?: string | Blob, kept?: Uint8Array}} request with no storage, the page
 *   keeps the table, and hands it to each new worker
 */
async function answer(engine, { method, path, body, kept }) {
  if (kept) engine.load(kept);
  const content = new Uint8Array(await new Blob([body ?? ""]).arrayBuffer());
  if (path.startsWith("ui/report.html")) await providePlotly();
  for (;;) {
    const newer = await storage?.readNewer(revision);
    if (newer) [revision, damage] = [newer.revision, engine.load(newer.content)];
    if (damage && NEEDS_THE_TABLE.test(`${method} ${path}`)) return refusal(`${damage} ${RECOVERY}`);
    const commits = engine.commits();
    const reply = { body: taken(await engine.answer(method, path, content, report)), status: engine.status };
    if (engine.commits() === commits) return reply;
    if (!storage) return { ...reply, kept: taken(engine.content()) };
    damage = undefined;
    const known = revision;
    revision = null; // until it is stored, what the engine holds does not count
    try {
      revision = await storage.replace(known, taken(engine.content()));
    } catch {
      return refusal(FULL);
    }
    if (revision) return reply;
  }
}

try {
  const engine = await start();
  addEventListener("message", ({ data }) =>
    answer(engine, data).then(
      (reply) => postMessage(reply),
      (error) => {
        console.error(error);
        postMessage({ failure: "The engine failed, and will start afresh. Nothing is lost." });
      },
    ),
  );
  postMessage({ status: 200 });
} catch (error) {
  postMessage({ failure: `The engine could not start in this browser. ${error}` });
}
