/** The page's side of the static site's engine, which starts once and runs in a worker. */
import { state, update } from "../app/state.js";
import { FILES } from "../lib/place.js";
import { askOnceToPersist, keepForOffline, sayIfCut } from "./keeping.js";

/** @import { Call, Progress } from "../app/transport.js" */
/** @typedef {{path: string, body: object, reply: object}} ReadyMade */
/** @typedef {{job: object, call: Call, resolve: (reply: Response) => void}} OpenCall */

const RETRY_MS = 1000;

/** Answers that the engine gave when the site was built. @type {Promise<ReadyMade[]> | undefined} */
let readyMade;
/** The calls that wait for a reply, by their job's id. @type {Map<number, OpenCall>} */
const open = new Map();
/** How far the engine has got with starting, until its first reply. @type {Progress | null} */
let starting = { task: "Starting the engine", share: 0 };
let lastId = 0;
/** @type {Worker | null} */
let worker = startWorker();

/** `Response.json()` would do this, but Safari 16 lacks it. @param {object} body */
const jsonReply = (body, status = 200) => new Response(JSON.stringify(body), { status });

/** @param {Progress} progress */
function tell(progress) {
  if (starting) starting = progress;
  for (const { call } of open.values()) call.onProgress(progress);
}

function startWorker() {
  const mine = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  mine.addEventListener("error", () => {
    mine.terminate(); // its own script did not come
    tell({ task: "The connection was lost. The engine will load when it is back", share: 0 });
    setTimeout(() => {
      worker = startWorker();
      for (const { job } of open.values()) worker.postMessage(job);
    }, RETRY_MS);
  });
  mine.addEventListener("message", ({ data }) => {
    if (data.progress) tell(data.progress);
    else if (data.warning) update(() => (state.warning = data.warning));
    else if ("cut" in data) sayIfCut(data.cut);
    else if (data.whole) keepForOffline();
    else if (data.failure) {
      mine.terminate(); // nothing is lost: a move is stored before its reply is sent
      worker = null;
      for (const { resolve } of open.values()) resolve(jsonReply({ error: data.failure }, 503));
    } else {
      starting = null;
      open.get(data.id)?.resolve(new Response(data.body, { status: data.status }));
    }
  });
  return mine;
}

/**
 * A text that is equal for requests that mean the same. An empty field counts as absent, except
 * among the rules' own fields, whose names hold a dot: there it means "none".
 * @param {object} fields
 */
function meaning(fields) {
  const given = Object.entries(fields).filter(([name, value]) => value || name.includes("."));
  return JSON.stringify(given.sort());
}

/** @param {Call} call */
async function readyMadeReply({ path, body }) {
  if (!/^ui\/(how|setup|cost|games|edge)$/.test(path) || body instanceof Blob) return undefined;
  readyMade ??= fetch(new URL("ready.json", FILES))
    .then((reply) => reply.json())
    .catch(() => []);
  const fields = meaning(JSON.parse(body ?? "{}"));
  const known = (await readyMade).find((one) => one.path === path && meaning(one.body) === fields);
  return known && jsonReply(known.reply);
}

/**
 * @param {Call} call
 * @returns {Promise<Response>}
 */
export async function toWorker(call) {
  const known = await readyMadeReply(call);
  if (known) return known;
  const { method, path, body, signal } = call;
  const job = {
    id: ++lastId,
    route: `${method} ${path}`,
    body,
    wanted: URL.createObjectURL(new Blob()),
  };
  try {
    return await new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener("abort", () => reject(signal.reason), {
        once: true,
      });
      open.set(job.id, { job, call, resolve });
      if (starting) call.onProgress(starting);
      worker ??= startWorker();
      worker.postMessage(job);
    });
  } finally {
    open.delete(job.id);
    URL.revokeObjectURL(job.wanted); // which is how the worker learns to stop
    if (path === "api/v1/table/deal") askOnceToPersist();
  }
}
