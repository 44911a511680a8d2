/** Runs the Python engine under Pyodide. A change to the table is stored before its reply is sent. */
import { BUILD } from "./build.js";
import { FILES, progress } from "./downloads.js";
import { StoredFiles } from "./files.js";
import { FIRST_FILES, Python } from "./python.js";
import { Storage } from "./storage.js";

/** `wanted` is an address that stops working once the page no longer wants the answer.
 * @typedef {{id: number, route: string, body?: string | Blob, wanted: string}} Job */

const DENIED =
  "This browser does not allow storage, so your table lasts only as long as this tab. To keep it, save it to a file under History.";
const FULL =
  "The browser's storage is full or was refused, so that was not done. Free some space, or save the table to a file under History.";
const RECOVERY =
  "Reload, in case this tab is out of date. If that does not help, open a saved table under History, which first downloads this one.";
const NEEDS_THE_TABLE =
  /api\/v1\/(table|history|rules)|ui\/(seating|save|hint|bankroll)|GET ui\/table-file/;
const NO_MEMORY =
  "This browser could not give the engine the memory that it needs. Close other tabs and reload, or use the installed app.";
const IDLE_MS = 1200;
const POLL_MS = 200;

const python = new Python(BUILD);
/** What the next answer is waiting for. */
let awaited = FIRST_FILES;

/** @type {(task: string, share: number | null) => void} */
const report = (task, share) => postMessage({ progress: { task, share } });

/** The share of the awaited files' bytes that has come. */
function shareDownloaded() {
  let come = 0;
  let size = 0;
  for (const name of awaited) {
    come += progress.bytes.get(name) ?? 0;
    size += BUILD.sizes[name];
  }
  return size ? come / size : 0;
}

let lastShare = 0;
let wasCut = false;
progress.onChange = () => {
  const cut = progress.cut.size > 0;
  const share = shareDownloaded();
  const changed = cut !== wasCut;
  wasCut = cut;
  if (changed) postMessage({ cut });
  if (cut && progress.gone) {
    report("The host no longer has this version. Reload the page", null);
  } else if (cut) {
    report(
      "The connection was lost. What has come is kept, and the rest follows when it is back",
      share,
    );
  } else if (awaited.length && (changed || share - lastShare > 0.02)) {
    lastShare = share;
    report(share < 0.98 ? "Downloading the engine" : "Starting the engine", share);
  }
};

/** A worker hears no message while it works, but it can make a request and wait. @param {string} wanted */
function isStillWanted(wanted) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", wanted, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** Makes the function through which the engine reports progress and asks whether to go on. @param {Job} job */
function reporter({ wanted }) {
  let asked = performance.now();
  return (/** @type {string} */ task, /** @type {number | undefined} */ share) => {
    if (performance.now() - asked < POLL_MS || share === 1) return true;
    asked = performance.now();
    report(task, share ?? null);
    return isStillWanted(wanted);
  };
}

/** @type {(error: string) => {status: number, body: string}} */
const refusal = (error) => ({ status: 503, body: JSON.stringify({ error }) });

/** @param {Job} job */
async function run(job) {
  const { engine } = python;
  if (!engine.needs_the_app(job.route))
    return { body: engine.move(job.route, job.body ?? "", reporter(job)), status: engine.status };
  const content = new Uint8Array(await new Blob([job.body ?? ""]).arrayBuffer());
  const bytes = await engine.answer(job.route, content, reporter(job));
  const body = bytes.toJs();
  bytes.destroy();
  return { body, status: engine.status };
}

/**
 * If another tab stores a change first, the job is done again on that tab's table.
 * @param {Job} job
 * @param {StoredFiles} files
 */
async function runAndStore(job, files) {
  for (;;) {
    await files.refresh();
    if (files.damage && job.route === "GET ui/table-file")
      return { status: 200, body: files.unreadable };
    if (files.damage && NEEDS_THE_TABLE.test(job.route))
      return refusal(`${files.damage} ${RECOVERY}`);
    const commits = python.engine.commits();
    const reply = await run(job);
    await files.keepNewCounts();
    try {
      if (python.engine.commits() === commits || (await files.store())) return reply;
    } catch {
      return refusal(FULL);
    }
  }
}

async function start() {
  const storage = Storage.open(`threecard ${new URL("../", FILES).pathname}`).catch(() => null);
  await python.start();
  const files = new StoredFiles(python.pyodide.FS, python.engine, await storage);
  if (!files.storage) postMessage({ warning: DENIED });
  await Promise.all([files.refresh(), files.offerCounts()]);
  awaited = [];
  return files;
}

const started = start();
/** One job at a time has the engine. @type {Promise<unknown>} */
let turn = started;

/** @template T @param {() => T} work */
function inTurn(work) {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

/** @param {import("./python.js").Stage} stage */
async function waitFor(stage) {
  awaited = stage === "app" ? ["counting.bin", "app.bin"] : ["counting.bin"];
  lastShare = 0;
  report("Starting the rest of the engine", null);
  await python.stage(stage);
  awaited = [];
}

/** @param {Job} job */
async function answer(job) {
  const files = await started;
  if (python.engine.needs_the_app(job.route)) await waitFor("app");
  const attempt = () =>
    inTurn(() => (isStillWanted(job.wanted) ? runAndStore(job, files) : refusal("Stopped.")));
  // A move is tried with what is loaded, and fetches a later stage only if it needs one.
  for (const stage of /** @type {const} */ (["counting", "app"])) {
    try {
      return await attempt();
    } catch (error) {
      if (!/^(ModuleNotFound|Import)Error$/.test(Object(error).type)) throw error;
      await waitFor(stage);
    }
  }
  return attempt();
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let idle;

/** The later stages come in the pauses, and the counting as soon as there is a decision to make. @param {Job} job */
function getAhead({ route }) {
  const count = () =>
    python.stage("counting").then(() => inTurn(() => python.engine.count_ahead()).catch(() => {}));
  if (route.endsWith("table/deal")) count();
  clearTimeout(idle);
  idle = setTimeout(async () => {
    await count();
    await python.stage("app");
    postMessage({ whole: true });
  }, IDLE_MS);
}

/** @param {unknown} error */
function failureWords(error) {
  if (python.engine) return "The engine failed, and will start afresh. Nothing is lost.";
  if (/memory/i.test(String(error))) return NO_MEMORY;
  return `The engine could not start in this browser. ${error}`;
}

addEventListener("message", async ({ data: job }) => {
  clearTimeout(idle);
  try {
    postMessage({ id: job.id, ...(await answer(job)) });
    getAhead(job);
  } catch (error) {
    console.error(error);
    const holdsTheOnlyCopy = await started.then(
      ({ storage }) => !storage,
      () => false,
    );
    if (holdsTheOnlyCopy) postMessage({ id: job.id, ...refusal(`The engine failed. ${DENIED}`) });
    else postMessage({ failure: failureWords(error) });
  }
});
