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

async function install() {
  const replies = await Promise.all(pages.map((page) => fetch(ROOT + page, { cache: "reload" })));
  for (const reply of replies) {
    if (!(await reply.clone().text()).includes(version)) throw new Error(`${reply.url} is of another version`);
  }
  const cache = await caches.open(PREFIX + version);
  try {
    await cache.addAll(files.map((file) => ROOT + file));
    await Promise.all(pages.map((page, at) => cache.put(ROOT + page, replies[at])));
  } catch (error) {
    await caches.delete(PREFIX + version);
    throw error;
  }
  await worker.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + version);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  if (request.mode !== "navigate") return (await caches.match(request)) ?? fetch(request);
  const address = new URL(request.url);
  const page = (address.origin + address.pathname).slice(ROOT.length).replace(/index\.html$/, "");
  if (pages.includes(`${page}/`)) return Response.redirect(`${ROOT}${page}/${address.search}`);
  return (await caches.match(ROOT + page, { cacheName: PREFIX + version })) ?? fetch(request);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(respond(event.request)));
