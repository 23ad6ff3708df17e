// Keeps the whole of one release for use offline.
//
// A release's code lives in a folder named after its content, so no address ever changes its meaning and a page can
// only meet its own worker. The front page alone is asked of the network first, which is how a new release arrives.

// scripts/lib/assemble writes these two.
const RELEASE = "";
const FILES = "".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const FRONT_PAGE = worker.registration.scope;
// Other sites, and other copies of this one, may share the origin.
const PREFIX = `boardwalk ${FRONT_PAGE} `;
const CACHE = PREFIX + RELEASE;
const PATIENCE_MS = 2000;

/** @returns {Promise<void>} Fails, and leaves the installed release in charge, unless every file arrives. */
async function install() {
  const front = await fetch(FRONT_PAGE, { cache: "no-cache" });
  if (!(await front.clone().text()).includes(RELEASE)) throw new Error("The server is between two releases.");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put(FRONT_PAGE, front);
  await worker.skipWaiting();
}

/** @returns {Promise<void>} Keeps one earlier release, since a tab still open on it may need to start a worker. */
async function activate() {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  let kept = false;
  for (const name of earlier.reverse()) {
    if (!kept && (await caches.match(FRONT_PAGE, { cacheName: name }))) kept = true;
    else await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function frontPage(request) {
  // A host may let browsers keep the page for minutes, and that copy could name a release that is gone.
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Response | undefined} */
  const prompt = await new Promise((resolve) => {
    fresh.then(resolve, () => resolve(undefined));
    setTimeout(resolve, PATIENCE_MS);
  });
  // A redirect has status 0.
  if (prompt && prompt.status < 400) return prompt;
  return (await caches.match(FRONT_PAGE, { cacheName: CACHE })) ?? fresh;
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function asset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  if (address === FRONT_PAGE) event.respondWith(frontPage(event.request));
  else if (address.startsWith(`${FRONT_PAGE}app-`)) event.respondWith(asset(event.request));
});
