/**
 * Keeps one export whole, and answers from it with or without a network.
 * offline.py fills in the line below, so that a browser sees each export as a new worker.
 */

/** @type {{build: string, files: Record<string, string>}} Each file's SHA-256, by path. */
const { build, files } = JSON.parse("{}");

/**
 * What is used of a service worker's globals. TypeScript's own cannot be loaded beside a page's.
 * @typedef {object} Scope
 * @property {ServiceWorkerRegistration} registration
 * @property {{claim(): Promise<void>, matchAll(): Promise<unknown[]>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: ScopeEvent) => void) => void} addEventListener
 *
 * @typedef {MessageEvent & {
 *   request: Request,
 *   respondWith(answer: Promise<Response>): void,
 *   waitUntil(work: Promise<unknown>): void,
 * }} ScopeEvent
 */
const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
// Every site of an origin sees the same caches.
const prefix = `flashpoint-book ${root} `;
const ownCache = prefix + build;
const DOWNLOADS_AT_ONCE = 4;

/** @returns {Promise<string[]>} Those of the exports that have been at this address, oldest first. */
async function cacheNames() {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

/**
 * @param {string} path
 * @param {string[]} names The caches to look in.
 */
async function cached(path, names) {
  for (const cacheName of names) {
    const answer = await caches.match(root + path, { cacheName });
    if (answer) return answer;
  }
  return undefined;
}

/**
 * @param {string} path
 * @param {Response | undefined} answer
 * @returns {Promise<Response | null>} A copy to keep, if the answer is this export's file.
 */
async function checked(path, answer) {
  if (!answer?.ok) return null;
  const data = await answer.arrayBuffer();
  // Some hosts add to a page, so a page is known by the build that it names.
  const right = path.endsWith(".html")
    ? new TextDecoder().decode(data).includes(`data-fp-build="${build}"`)
    : btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", data)))) ===
      files[path];
  const headers = [...answer.headers].filter(([name]) => name !== "vary");
  // Made anew, as a browser will not show a stored page that came by a redirect.
  return right ? new Response(data, { headers }) : null;
}

/** Fetch what the cache lacks. Fails if the host has only part of this export, as in an upload. */
async function fillCache() {
  const cache = await caches.open(ownCache);
  const names = (await cacheNames()).reverse();
  const have = new Set((await cache.keys()).map((request) => request.url));
  const wanted = Object.keys(files).filter((path) => !have.has(root + path));
  async function download() {
    for (let path = wanted.pop(); path; path = wanted.pop()) {
      const file =
        (await checked(path, await cached(path, names))) ??
        (await checked(path, await fetch(root + path, { cache: "force-cache" }))) ??
        (await checked(path, await fetch(`${root}${path}?${build}`, { cache: "reload" })));
      if (!file) throw new Error(`${path} is missing from the host, or is of another export`);
      await cache.put(root + path, file);
    }
  }
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, download));
}

/**
 * A page that was open before an update still gets its own export's files: their names have a
 * hash, or it asks for them with its build as the query.
 * @param {Request} request
 * @param {string} path
 */
async function keptAnswer(request, path) {
  const names = await cacheNames();
  const asked = prefix + new URL(request.url).search.slice(1);
  let places = [ownCache];
  if (request.mode === "navigate") {
    path = [`${path}index.html`, `${path}.html`].find((page) => page in files) ?? path;
  } else if (names.includes(asked)) places = [asked];
  else if (!(path in files) && !path.endsWith(".html")) places = names;
  return cached(path, places);
}

/** @param {string} pageBuild That of a page which has just opened. */
async function tidy(pageBuild) {
  const names = await cacheNames();
  const alone = pageBuild === build && (await worker.clients.matchAll()).length === 1;
  if (alone && !worker.registration.installing) {
    // A later cache is an update that has yet to come whole.
    for (const name of names.slice(0, Math.max(names.indexOf(ownCache), 0))) {
      await caches.delete(name);
    }
  }
  // A browser would go on showing a book that has been taken down, over whatever took its place.
  const { status } = await fetch(location.href, { method: "HEAD", cache: "no-store" });
  // The cache stays, so that the open page plays on, and its reader can download their work.
  if (status === 404 || status === 410) await worker.registration.unregister();
}

worker.addEventListener("install", (event) => {
  event.waitUntil(fillCache().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  const path = request.url.slice(root.length).split(/[?#]/)[0];
  const kept = keptAnswer(request, path).catch(() => undefined);
  event.respondWith(kept.then((answer) => answer ?? fetch(request)));
});

worker.addEventListener("message", (event) => {
  // Another site of this origin may have emptied the cache.
  const filled = fillCache().then(() => event.source?.postMessage({ keptBuild: build }));
  // Either may need a network, and is tried again at the next visit.
  event.waitUntil(filled.finally(() => tidy(event.data)).catch(() => {}));
});
