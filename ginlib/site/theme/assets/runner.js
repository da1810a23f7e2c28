// Runs pupils' code in a second worker. It is told nothing of what is stored, and stopping an
// endless loop is terminating it, so the page's own Python never waits for it.

/** @typedef {{report?: unknown, ending?: string}} Result */

const { assets, catalogue, pyodide = "" } = document.documentElement.dataset;
/** How long a start may go without a sign of life. */
const PATIENCE = 60_000;
/** @type {Worker | undefined} */
let worker;
/** Where it tells of its downloads. @type {MessagePort} */
let news;
/** Ends the run that is under way. @type {((result: Result) => void) | undefined} */
let finish;

export function stop() {
  finish?.({ ending: "stopped" });
}

/**
 * One run at a time: a new one stops the last.
 * @param {string} request @param {number} seconds How long it may take, once Python has started.
 * @returns {Promise<Result>}
 */
export function run(request, seconds) {
  stop();
  if (!worker) {
    worker = new Worker(`${assets}worker.js`, { type: "module", name: "pupil" });
    const { port1, port2 } = new MessageChannel();
    worker.postMessage([new URL(pyodide, location.href).href, catalogue], [port2]);
    news = port1;
  }
  const python = worker;
  return new Promise((resolve) => {
    let started = false;
    let timer = 0;
    let left = seconds * 1000;
    let since = 0;
    /** @param {Result} result */
    const end = (result) => {
      clearTimeout(timer);
      python.onmessage = python.onerror = news.onmessage = null;
      finish = undefined;
      if (!result.report) {
        python.terminate();
        worker = undefined;
      }
      resolve(result);
    };
    const fail = () => end({ ending: started ? "crashed" : "no start" });
    const runClock = () => {
      clearTimeout(timer);
      since = performance.now();
      if (started) timer = window.setTimeout(end, left, { ending: "slow" });
      else timer = window.setTimeout(fail, PATIENCE);
    };
    // An import may have to download its module. That has its own limit, and is not the code's time.
    news.onmessage = ({ data }) => {
      if (data !== "part") return runClock();
      clearTimeout(timer);
      if (started) left -= performance.now() - since;
    };
    runClock();
    finish = end;
    python.onerror = fail;
    python.onmessage = ({ data }) => {
      const { report, error } = JSON.parse(data);
      if (error) return fail();
      if (started) return end({ report });
      started = true;
      runClock();
      python.postMessage(request);
    };
    python.postMessage("");
  });
}
