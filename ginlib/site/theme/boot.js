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

  // `data-python` says what Python is doing, and `data-download` what its files are: see status.css.
  const fail = () => (page.dataset.python = "failed");
  page.dataset.python = "starting";
  setTimeout(() => {
    if (page.dataset.python === "starting") page.dataset.python = "slow";
  }, 2500);
  const assets = new URL(page.dataset.assets || "", location.href).href;
  addEventListener("error", ({ target, error, filename }) => {
    const missing = target instanceof Element && target.hasAttribute("data-needed");
    if (missing || (error instanceof SyntaxError && filename.startsWith(assets))) fail();
  }, true);

  // The browser's cache may keep a half-uploaded script for a year, and a reload would use it again.
  // The worker sees to its own files.
  function replaceScripts() {
    const used = performance.getEntriesByType("resource").map(({ name }) => name);
    const ours = used.filter((url) => url.startsWith(assets) && /\.(js|css)$/.test(url));
    const replace = (/** @type {string} */ url) =>
      fetch(url, { cache: "reload" }).then((response) => response.blob(), () => {});
    return Promise.all([...new Set([`${assets}worker.js`, ...ours])].map(replace)).catch(() => {});
  }

  new MutationObserver(() => {
    if (page.dataset.python === "failed") replaceScripts();
  }).observe(page, { attributeFilter: ["data-python"] });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement && target.hasAttribute("data-retry"))) return;
    target.disabled = true;
    const waited = new Promise((resolve) => setTimeout(resolve, 3000));
    Promise.race([replaceScripts(), waited]).then(() => {
      target.disabled = false; // the reader may yet choose to stay, for work that is not saved
      location.reload();
    });
  });

  /** @type {number[]} */
  let timers = [];
  /**
   * Show each state after its seconds, unless there is news first. Nothing is given up: a download
   * that goes on again takes its message away.
   * @param {Record<string, number>} states
   */
  function unlessNews(states) {
    timers.forEach(clearTimeout);
    timers = Object.keys(states).map((state) =>
      window.setTimeout(() => (page.dataset.download = state), states[state] * 1000));
  }

  /** @param {number} percent */
  function showProgress(percent) {
    const [bar, figure] = ["progress", "b"].map((tag) => document.querySelector(`#python ${tag}`));
    if (bar) bar.setAttribute("value", String(percent));
    if (figure) figure.textContent = `${percent}%`;
  }

  const worker = new Worker(`${assets}worker.js`, { type: "module" });
  worker.onerror = fail;
  const news = new MessageChannel();
  unlessNews({ stalled: 15 });
  news.port1.onmessage = ({ data }) => {
    if (page.dataset.download === "damaged") return;
    if (typeof data === "number") {
      delete page.dataset.download;
      showProgress(Math.min(Math.floor((100 * data) / Number(page.dataset.bytes)), 99));
      unlessNews({ stalled: 15 });
    } else if (data === "part") {
      unlessNews({ part: 0.5, overdue: 45 }); // from the cache, it comes too soon to speak of
    } else {
      page.dataset.download = data;
      if (data === "done") showProgress(100);
      unlessNews(data === "done" ? { late: 45 } : {});
    }
  };
  const folder = new URL(page.dataset.pyodide, location.href).href;
  worker.postMessage([folder, page.dataset.catalogue], [news.port2]);
  Object.assign(window, { ginlibWorker: worker });
})();
