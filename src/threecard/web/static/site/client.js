/** The page's side of the static site's engine, which starts once and runs in a worker. */
import { Refusal } from "../app/engine.js";
import { state, update } from "../app/state.js";
import { FILES, ROOT } from "../lib/place.js";

/** @import { Call, Progress } from "../app/engine.js" */

/** A worker cannot be interrupted. Work that is no longer wanted gets this long to end before the worker is replaced. */
const GRACE_MS = 3000;

/** Answers that the engine gave when the site was built. @type {Promise<{path: string, body: object, reply: object}[]>} */
const readyMade = fetch(new URL("ready.json", FILES)).then(
  (reply) => reply.json(),
  () => [],
);

/** The table, where the browser allows no storage. @type {Uint8Array | undefined} */
let kept;

class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Progress} */
  progress = { task: "Starting the engine", share: 0 };
  /** @type {(progress: Progress) => void} */
  onProgress = () => {};
  /** @type {(reply: Response) => void} */
  #resolve = () => {};
  /** Settles once the engine is free, with the last reply. @type {Promise<Response>} */
  idle = new Promise((resolve) => {
    this.#resolve = resolve;
  });
  #used = false;
  working = false;
  ended = false;

  constructor() {
    this.#worker.addEventListener("error", () => this.end("The engine could not be loaded. Check your connection."));
    this.#worker.addEventListener("message", ({ data }) => {
      if (data.progress) {
        this.progress = data.progress;
        this.onProgress(data.progress);
      } else if (data.warning) update(() => (state.warning = data.warning));
      else if (data.failure) this.end(data.failure);
      else {
        this.working = false;
        kept = data.kept ?? kept;
        this.#resolve(new Response(data.body, { status: data.status }));
      }
    });
  }

  /** @param {Call} call */
  start({ method, path, body }) {
    this.working = true;
    this.idle = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    this.#worker.postMessage({ method, path, body, kept: this.#used ? undefined : kept });
    this.#used = true;
    return this.idle;
  }

  /** Nothing is lost: a move is stored before its reply is sent. @param {string} error */
  end(error) {
    this.#worker.terminate();
    this.ended = true;
    this.#resolve(new Response(JSON.stringify({ error }), { status: 503 }));
  }
}

let engine = new Engine();
// Keeping every file for offline use starts once the engine is up, so that it slows nothing. It needs HTTPS.
engine.idle.then(() => navigator.serviceWorker?.register(new URL("offline.js", ROOT)).catch(() => {}));

/** @param {object} fields */
const filled = (fields) =>
  JSON.stringify(
    Object.entries(fields)
      .filter(([, value]) => value)
      .sort(),
  );

/**
 * @param {Call} call
 * @returns {Promise<Response>}
 */
async function answer(call) {
  const fields = call.body instanceof Blob ? null : filled(JSON.parse(call.body ?? "{}"));
  const known = (await readyMade).find(({ path, body }) => path === call.path && filled(body) === fields);
  if (known) return new Response(JSON.stringify(known.reply));
  if (engine.ended) engine = new Engine();
  const mine = engine;
  mine.onProgress = call.onProgress;
  if (mine.progress.share !== 1 && !mine.working) call.onProgress(mine.progress);
  const busyWithOther = mine.working;
  const timer = busyWithOther ? setTimeout(() => mine.end("Stopped."), GRACE_MS) : undefined;
  const last = await mine.idle;
  clearTimeout(timer);
  call.signal.throwIfAborted();
  if (mine.ended) return busyWithOther ? answer(call) : last.clone();
  mine.progress = { task: "Counting", share: 1 };
  call.onProgress({ task: "Counting", share: null });
  return mine.start(call);
}

/**
 * @param {Call} call
 * @returns {Promise<Response>}
 */
export function toWorker(call) {
  return new Promise((resolve, reject) => {
    const { signal } = call;
    const giveUp = () => {
      if (signal.reason === "stopped" && engine.working) engine.end("Stopped.");
      reject(new Refusal({ error: "Stopped." }, 0));
    };
    signal.addEventListener("abort", giveUp, { once: true });
    answer(call).then(resolve, reject);
  });
}
