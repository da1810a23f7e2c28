// Runs in each page of JupyterLite, before JupyterLite does.

/** JupyterLite's version, which the build writes in. */
const version = JSON.parse("VERSION");
const WORKER = new URL("service-worker.js?enableCache=false", import.meta.url).href;

/**
 * JupyterLite takes whichever service worker controls the page for its own, and that may be the
 * book's: then it keeps no files. And until it has noted its version beside that worker's address,
 * it unregisters every worker on the host. So put its worker in charge, and make the note.
 */
async function putWorkerInCharge() {
  const workers = navigator.serviceWorker;
  localStorage.setItem(`${WORKER}-version`, version);
  const registration = await workers.register(WORKER);
  registration.active?.postMessage("claim"); // a forced reload leaves the page with no worker
  while (workers.controller?.scriptURL !== WORKER) {
    await new Promise((changed) => workers.addEventListener("controllerchange", changed));
  }
}

/**
 * JupyterLite stores a notebook once it has been run, and then shows that copy for ever. Forget
 * the copies that nobody edited, so that a new release's chapters reach the learner.
 */
async function forgetUneditedCopies() {
  const opening = indexedDB.open(`JupyterLite Storage - ${new URL(".", import.meta.url).pathname}`);
  opening.onupgradeneeded = () => opening.transaction?.abort(); // the first visit
  return new Promise((done) => {
    opening.onerror = done;
    opening.onsuccess = () => {
      const database = opening.result;
      if (database.objectStoreNames.contains("files")) {
        const walk = database.transaction("files", "readwrite").objectStore("files").openCursor();
        walk.onsuccess = () => {
          const file = walk.result;
          if (file && isUnedited(file.value?.content, file.key)) file.delete();
          file?.continue();
        };
      }
      database.close(); // once the walk is over; JupyterLite's own reads queue behind it
      done(undefined);
    };
  });
}

/** A renamed copy is the learner's. @param {any} notebook @param {unknown} path */
function isUnedited(notebook, path) {
  const issued = notebook?.metadata?.ginlib_issued;
  if (!issued || issued.path !== path) return false;
  // Empty cells do not count: Shift+Enter adds one at the end.
  const text = (/** @type {unknown[]} */ sources) =>
    JSON.stringify(sources.map((source) => [source].flat().join("")).filter(Boolean));
  return text(notebook.cells.map((/** @type {any} */ cell) => cell.source)) === text(issued.sources);
}

/**
 * A widget links to a notebook by its file name, but here the folder is in the address's query.
 * @param {Event} event
 */
function pointAtNotebook({ target }) {
  const link = target instanceof Element && target.closest(".gin a[href]");
  const named = link && /^([^/?:]+\.ipynb)(#.*)?$/.exec(link.getAttribute("href") ?? "");
  if (!named) return;
  const folder = new URLSearchParams(location.search).get("path")?.replace(/[^/]*$/, "") ?? "";
  link.setAttribute("href", `?${new URLSearchParams({ path: folder + named[1] })}${named[2] ?? ""}`);
}

for (const type of ["click", "auxclick", "contextmenu"]) {
  document.addEventListener(type, pointAtNotebook, { capture: true });
}

// Without a worker the notebooks still run, and the widgets say that work is not being kept.
await Promise.allSettled([putWorkerInCharge(), forgetUneditedCopies()]);
