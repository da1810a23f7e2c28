// The service worker: keeps one whole release of the book, and serves the book from it.
// It never touches localStorage, where the reader's progress is.

/**
 * The build writes it in. Each file has its SHA-256.
 * @type {{name: string, preview: boolean, files: Record<string, string>}}
 */
const release = JSON.parse("RELEASE");
const worker = /** @type {any} */ (self);
const BOOK = new URL(".", location.href).pathname;
/** A path holds no space, so no other book's caches start like this. */
const OURS = `ginlib-site ${BOOK} `;
const CURRENT = OURS + release.name;
/** In a cache, this marks the release that readers are being given. */
const IN_USE = `${BOOK}?in-use`;
/** These are in folders named for their contents, so they never change. */
const LASTING = /^_(assets|pyodide)\//;

/** @param {string} name */
function address(name) {
  return BOOK + name.split("/").map(encodeURIComponent).join("/");
}

/** The file that an address means, if it is within the book. @param {string} url */
function nameOf(url) {
  const { origin, pathname } = new URL(url);
  if (origin !== location.origin || !pathname.startsWith(BOOK)) return "";
  const name = pathname.slice(BOOK.length);
  const meant = [name, `${name}.html`, `${name}index.html`].map((each) => BOOK + each);
  return Object.keys(release.files).find((file) => meant.includes(address(file))) ?? name;
}

async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(OURS));
}

/** A lasting file, from whichever release has it. @param {string} name */
async function kept(name) {
  for (const cacheName of await ourCaches()) {
    const found = await caches.match(address(name), { cacheName });
    if (found) return found;
  }
  return undefined;
}

/**
 * Some hosts add lines to a page, so a page need only name this release.
 * @param {string} name @param {ArrayBuffer} body
 */
async function belongs(name, body) {
  const digest = [...new Uint8Array(await crypto.subtle.digest("SHA-256", body))];
  const hash = digest.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash === release.files[name]) return true;
  return name.endsWith(".html") && new TextDecoder().decode(body).includes(release.name);
}

/** From the browser's own cache if that has the right bytes. @param {string} name */
async function download(name) {
  for (const cache of /** @type {RequestCache[]} */ (["force-cache", "reload"])) {
    const response = await fetch(address(name), { cache, priority: "low" });
    const body = await response.arrayBuffer();
    // A new response, since a page that came by a redirect may not be served again as it is.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    if (response.ok && (await belongs(name, body))) return new Response(body, { headers });
  }
  throw new Error(`${name} is missing, or is not of release ${release.name}`);
}

/** One file at a time, to leave the connection to the reader. It resumes where it stopped. */
async function keepAll() {
  const cache = await caches.open(CURRENT);
  const have = new Set((await cache.keys()).map(({ url }) => url));
  for (const name of Object.keys(release.files)) {
    if (have.has(location.origin + address(name))) continue;
    const earlier = LASTING.test(name) && (await kept(name));
    await cache.put(address(name), earlier || (await download(name)));
  }
}

/** Of the last release, keep only the scripts that a page still open may yet ask for. */
async function dropOlder() {
  for (const older of await ourCaches()) {
    if (older === CURRENT) continue;
    const cache = await caches.open(older);
    if (!(await cache.delete(IN_USE))) {
      await caches.delete(older);
      continue;
    }
    const unwanted = (await cache.keys()).filter(({ url }) => {
      const name = nameOf(url);
      return name in release.files || !LASTING.test(name);
    });
    await Promise.all(unwanted.map((request) => cache.delete(request))); // pages wait for this
  }
  await (await caches.open(CURRENT)).put(IN_USE, new Response());
}

/** @param {string} name @param {Request} request */
async function answer(name, request) {
  const stored = () =>
    (LASTING.test(name) ? kept(name) : caches.match(address(name), { cacheName: CURRENT })).catch(
      () => undefined,
    );
  // An author's preview shows each change at once.
  if (release.preview && !LASTING.test(name)) return fetch(request).catch(stored);
  return (await stored()) ?? fetch(request);
}

// Until every file has arrived, the last release stays in charge. In a preview it stays until its
// tabs close: it shows the newest pages anyway.
worker.oninstall = (/** @type {any} */ event) =>
  event.waitUntil(keepAll().then(() => release.preview || worker.skipWaiting()));

worker.onactivate = (/** @type {any} */ event) =>
  event.waitUntil(dropOlder().then(() => worker.clients.claim()));

worker.onfetch = (/** @type {any} */ event) => {
  const name = nameOf(event.request.url);
  if (event.request.method === "GET" && (Object.hasOwn(release.files, name) || LASTING.test(name))) {
    event.respondWith(answer(name, event.request));
  }
};

// A page asks whether all is kept. Whatever the browser has thrown away is fetched again first.
worker.onmessage = (/** @type {any} */ event) =>
  event.waitUntil(keepAll().then(() => event.ports[0].postMessage("kept")));
