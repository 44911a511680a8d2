/**
 * The service worker, which keeps one whole version of the site. The build puts `SITE` in front of this file.
 *
 * A version's files are in a folder named for their content, and its pages name only that folder. It takes over only
 * once it holds them all. The version before it is kept for the tabs that still run it.
 */

/** @type {{version: string, pages: string[], files: string[]}} */
const { version, pages, files } = Reflect.get(globalThis, "SITE");
/** @type {any} */
const worker = globalThis;
const ROOT = worker.registration.scope;
const PREFIX = `threecard ${ROOT} `;
const ACTIVATED = `${ROOT}activated`;

/** A browser refuses, for a navigation, a reply that was reached by a redirect. @param {Response} reply */
const direct = async (reply) =>
  new Response(await reply.blob(), {
    headers: { "Content-Type": reply.headers.get("Content-Type") ?? "" },
  });

/** Fetches every file of this version. What a failed attempt has fetched stays for the next one. */
async function install() {
  const cache = await caches.open(PREFIX + version);
  const keep = async (/** @type {string} */ name) => {
    if (await cache.match(ROOT + name)) return;
    const own = name.startsWith(version); // any other has the same address in every version
    const reply = await fetch(ROOT + name, own ? {} : { cache: "reload" });
    if (!reply.ok || !(own || (await reply.clone().text()).includes(version)))
      throw new Error(`${reply.url} is missing, or of another version`);
    await cache.put(ROOT + name, await direct(reply));
  };
  const results = await Promise.allSettled([...pages, ...files].map(keep));
  for (const result of results) if (result.status === "rejected") throw result.reason;
  await worker.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== PREFIX + version,
  );
  const ran = await Promise.all(others.map((cacheName) => caches.match(ACTIVATED, { cacheName })));
  const before = Math.max(ran.findLastIndex(Boolean), 0); // the rest may be installs that never finished
  await Promise.all(others.filter((_, at) => at !== before).map((name) => caches.delete(name)));
  await (await caches.open(PREFIX + version)).put(ACTIVATED, new Response());
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  if (request.mode !== "navigate") {
    const own = await caches.match(request, { cacheName: PREFIX + version, ignoreSearch: true });
    return own ?? (await caches.match(request)) ?? fetch(request);
  }
  const address = new URL(request.url);
  const page = (address.origin + address.pathname).slice(ROOT.length).replace(/index\.html$/, "");
  if (page.startsWith(version)) return (await caches.match(ROOT + page)) ?? fetch(request);
  if (pages.includes(`${page}/`)) return Response.redirect(`${ROOT}${page}/${address.search}`);
  return (await caches.match(ROOT + page, { cacheName: PREFIX + version })) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) =>
  event.respondWith(respond(event.request)),
);
