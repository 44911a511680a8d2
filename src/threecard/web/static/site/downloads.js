/** The worker's downloads. Each goes on from where it was cut, for as long as it takes, and is kept once it is whole. */

export const FILES = new URL("../../", import.meta.url);
const [STALLED_MS, RETRY_MS] = [15_000, 1000];
const [ROOT, VERSION] = [new URL("../", FILES).href, FILES.pathname.split("/").at(-2)];
/** The service worker's own, so that it need not fetch these again. Over plain HTTP there is none. */
const kept = globalThis.caches?.open(`threecard ${ROOT} ${VERSION}`).catch(() => undefined);

/** Bytes so far, by file; the files that are waiting for the connection; and whether the host lacks one. */
export const progress = { bytes: new Map(), cut: new Set(), gone: false, onChange: () => {} };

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

/** A browser remembers that an import failed, so each attempt has an address of its own. @param {string} name */
export const importFile = (name) =>
  untilItComes(name, (count) => import(new URL(count ? `${name}?${count}` : name, FILES).href));

/**
 * @param {string} name
 * @param {number} size a host may end a reply early, or answer with a page of its own
 * @returns {Promise<Blob>}
 */
export async function download(name, size) {
  const address = new URL(name, FILES);
  const known = await (await kept)?.match(address).then(
    (reply) => reply?.blob(),
    () => undefined,
  );
  if (known?.size === size) return known;
  let whole = new Blob();
  await untilItComes(name, async () => {
    const abort = new AbortController();
    let watch = setTimeout(() => abort.abort(), STALLED_MS);
    const reply = await fetch(address, {
      signal: abort.signal,
      headers: whole.size ? { Range: `bytes=${whole.size}-` } : {},
    });
    progress.gone = reply.status === 404;
    if (reply.status !== 206) whole = new Blob();
    if (!reply.ok || !reply.body) throw new Error(`${name} is missing`);
    const [reader, parts] = [reply.body.getReader(), /** @type {BlobPart[]} */ ([whole])];
    let bytes = whole.size;
    try {
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        clearTimeout(watch);
        watch = setTimeout(() => abort.abort(), STALLED_MS);
        parts.push(part.value);
        bytes += part.value.length;
        progress.bytes.set(name, bytes);
        progress.cut.delete(name);
        progress.onChange();
      }
    } catch (error) {
      whole = new Blob(parts);
      throw error;
    } finally {
      clearTimeout(watch);
    }
    whole = new Blob(bytes === size ? parts : []);
    if (bytes !== size) throw new Error(`${name} is not the file that was built`);
  });
  (await kept)?.put(address, new Response(whole)).catch(() => {});
  return whole;
}
