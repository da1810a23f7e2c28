// Inlined at the top of every page: sets the reader's colours before the first paint, and starts
// Python before anything else is fetched. Old browsers run it too, so its syntax is ES2015.
(() => {
  const page = document.documentElement;
  const book = new URL(page.dataset.root || "", location.href).pathname;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");

  /** @param {string} name */
  function chosen(name) {
    try {
      return localStorage.getItem(`ginlib-look ${book} ${name}`);
    } catch (_blocked) { // eslint-disable-line no-unused-vars
      return null;
    }
  }

  function showLooks() {
    page.dataset.theme = chosen("theme") || (prefersDark.matches ? "dark" : "light");
    page.dataset.deck = chosen("deck") || "two";
    document.querySelectorAll("input[data-look]").forEach((found) => {
      const look = /** @type {HTMLInputElement} */ (found);
      look.checked = page.dataset[look.name] === look.value;
    });
  }

  showLooks();
  prefersDark.onchange = showLooks;
  addEventListener("DOMContentLoaded", showLooks);
  addEventListener("pageshow", showLooks);
  addEventListener("storage", showLooks);
  addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.dataset.look)) return;
    const value = target.checked ? target.value : target.dataset.look;
    page.dataset[target.name] = value;
    try {
      localStorage.setItem(`ginlib-look ${book} ${target.name}`, value);
    } catch (_blocked) { // eslint-disable-line no-unused-vars
      // The choice lasts until the next page.
    }
  });

  // Every edition has the same anchors and reads the same links, so the switch keeps the place.
  function keepPlace() {
    document.querySelectorAll("a.language").forEach((link) => {
      Object.assign(link, { search: location.search, hash: location.hash });
    });
  }

  ["DOMContentLoaded", "hashchange", "pointerdown", "click"].forEach((name) => {
    addEventListener(name, keepPlace);
  });

  // The contents are longer than a screen. scrollIntoView would move the page and the tab order too.
  function showCurrentPage() {
    const contents = document.getElementById("contents");
    const link = contents && contents.querySelector("[aria-current]");
    if (!contents || !(link instanceof HTMLElement)) return;
    const hidden = link.offsetTop + 2 * link.offsetHeight > contents.clientHeight;
    if (hidden) contents.scrollTop = link.offsetTop - contents.clientHeight / 2;
  }

  addEventListener("load", showCurrentPage);
  addEventListener("toggle", ({ target }) => {
    if (target instanceof Element && target.id === "contents") showCurrentPage();
  }, true);

  const inSchool = /[#&]school=/.test(location.hash); // in the frame of a SCORM package
  if (inSchool) page.dataset.school = "";

  const modern = typeof WebAssembly === "object" && "Tag" in WebAssembly && "toSorted" in [];

  // Only after the page has loaded, so that keeping the book never competes with it.
  addEventListener("load", () => {
    if (!page.dataset.release) return; // Jupyter Book's own command makes no offline copy
    if (inSchool || !(modern && "serviceWorker" in navigator) || location.protocol === "file:") return;
    const src = `${page.dataset.assets}offline.js`;
    document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
  });

  if (!page.dataset.pyodide) return;
  if (location.protocol === "file:") {
    page.dataset.python = "file";
    return;
  }
  if (!modern) {
    page.dataset.python = "old";
    return;
  }

  const fail = () => (page.dataset.python = "failed");
  page.dataset.python = "starting";
  setTimeout(() => {
    if (page.dataset.python === "starting") page.dataset.python = "slow";
  }, 2500);
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.hasAttribute("data-retry")) location.reload();
  });
  addEventListener("error", ({ target }) => {
    if (target instanceof Element && target.hasAttribute("data-needed")) fail();
  }, true);

  const worker = new Worker(`${page.dataset.assets}worker.js`, { type: "module" });
  worker.onerror = fail;
  const progress = new MessageChannel();
  progress.port1.onmessage = ({ data: bytes }) => {
    const percent = Math.min(Math.floor((100 * bytes) / Number(page.dataset.bytes)), 100);
    const [bar, figure] = ["progress", "b"].map((tag) => document.querySelector(`#python ${tag}`));
    if (bar) bar.setAttribute("value", String(percent));
    if (figure) figure.textContent = `${percent}%`;
    if (percent === 100) page.dataset.downloaded = "true";
  };
  const folder = new URL(page.dataset.pyodide, location.href).href;
  worker.postMessage([folder, page.dataset.catalogue], [progress.port2]);
  Object.assign(window, { ginlibWorker: worker });
})();
