/**
 * The worker's downloads. Each goes on from where it was cut, for as long as it takes, and is kept
 * once it is whole.
 */

export const FILES = new URL("../../", import.meta.url);
const ROOT = new URL("../", FILES).href;
const VERSION = FILES.pathname.split("/").at(-2);
const STALLED_MS = 15_000;
const RETRY_MS = 1000;
/** The service worker's cache, so that it need not fetch these again. Plain HTTP has none. */
const kept = globalThis.caches?.open(`threecard ${ROOT} ${VERSION}`).catch(() => undefined);

export const progress = {
  /** The bytes that have come of each file. @type {Map<string, number>} */
  bytes: new Map(),
  /** The files that are waiting for the connection. @type {Set<string>} */
  cut: new Set(),
  /** Whether the host says that it lacks a file. */
  gone: false,
  onChange: () => {},
};

/**
 * @template T
 * @param {string} name
 * @param {(attempt: number) => Promise<T>} attempt
 * @returns {Promise<T>}
 */
async function untilItComes(name, attempt) {
  for (let count = 0; ; count++) {
    try {
      const found = await attempt(count);
      if (progress.cut.delete(name)) progress.onChange();
      return found;
    } catch {
      progress.cut.add(name);
      progress.onChange();
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}

/**
 * A browser remembers that an import failed, so each attempt has an address of its own.
 * @param {string} name
 */
export const importFile = (name) =>
  untilItComes(name, (count) => import(new URL(count ? `${name}?${count}` : name, FILES).href));

/**
 * Fetches the rest of a file into `parts`, which keeps what came if the connection is cut.
 * @param {string} name
 * @param {BlobPart[]} parts
 */
async function fetchRest(name, parts) {
  const abort = new AbortController();
  let watchdog = setTimeout(() => abort.abort(), STALLED_MS);
  try {
    let bytes = new Blob(parts).size;
    const reply = await fetch(new URL(name, FILES), {
      signal: abort.signal,
      headers: bytes ? { Range: `bytes=${bytes}-` } : {},
    });
    progress.gone = reply.status === 404;
    if (reply.status !== 206) {
      parts.length = 0;
      bytes = 0;
    }
    if (!reply.ok || !reply.body) throw new Error(`${name} is missing`);
    const reader = reply.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => abort.abort(), STALLED_MS);
      parts.push(part.value);
      bytes += part.value.length;
      progress.bytes.set(name, bytes);
      progress.cut.delete(name);
      progress.onChange();
    }
  } finally {
    clearTimeout(watchdog);
  }
}

/**
 * @param {string} name
 * @param {number} size checked, since a host may end a reply early or send a page of its own
 * @returns {Promise<Blob>}
 */
export async function download(name, size) {
  const address = new URL(name, FILES);
  const cache = await kept;
  const cached = await cache?.match(address).catch(() => undefined);
  const known = await cached?.blob();
  if (known?.size === size) return known;
  /** @type {BlobPart[]} */
  const parts = [];
  const whole = await untilItComes(name, async () => {
    await fetchRest(name, parts);
    const file = new Blob(parts.splice(0));
    if (file.size !== size) throw new Error(`${name} is not the file that was built`);
    return file;
  });
  cache?.put(address, new Response(whole)).catch(() => {});
  return whole;
}
