// Has the service worker keep the whole book, once this page has all that it needs.

const page = document.documentElement;
const book = new URL(page.dataset.root ?? "", location.href).href;

async function askIfKept() {
  const registration = await navigator.serviceWorker.getRegistration(book);
  if (registration?.scope !== book) return; // another book's, further up the same host
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (page.dataset.offline = "ready");
  registration.active?.postMessage("keep", [port2]);
}

// Ask first: `register` returns just as a new release takes over. A message to the old worker at
// that moment wakes it again, and Chromium then puts the handover off.
async function keep() {
  navigator.serviceWorker.addEventListener("controllerchange", askIfKept);
  await askIfKept();
  await navigator.serviceWorker.register(`${book}sw.js`);
}

/** Where Python cannot run, its 13 MB would be kept for nothing. */
function keepWhenLive() {
  if (page.dataset.pyodide && page.dataset.python !== "live") return;
  watcher.disconnect();
  // A browser may refuse, as some do in a private window. The book then works online only.
  setTimeout(() => keep().catch(() => {}), 2000);
}

const watcher = new MutationObserver(keepWhenLive);
watcher.observe(page, { attributeFilter: ["data-python"] });
keepWhenLive();
