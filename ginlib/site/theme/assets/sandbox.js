// Runs a handed-in program on a teacher's page. Each run has a new worker, in a new frame with no
// origin, so it reaches none of the site's storage or caches, and nothing of it is left for the
// next. The frame's policy forbids every request, so it is handed Python's files as bytes.
// What comes out is only text, for course/python_track/outputs.py to judge.

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
const NEEDED = /^(pyodide.*|(python_stdlib|ginlib|python_track)\.zip)$/;
const LONGEST_START = 120; // seconds

/** @typedef {{files: Record<string, ArrayBuffer>, script: string, memory?: Uint8Array}} Runtime */

const { assets = "", catalogue } = document.documentElement.dataset;
const folder = new URL(assets, location.href);
/** @type {Promise<Runtime> | undefined} */
let prepared;

/** The frame's whole script. It passes on two messages, so that none can flood the page. */
function relay() {
  onmessage = ({ data, ports: [page] }) => {
    const address = `data:text/javascript,${encodeURIComponent(data.script)}`;
    const worker = new Worker(address, { type: "module" });
    onmessage = null;
    worker.onerror = () => page.postMessage(null);
    worker.onmessage = ({ data: started }) => {
      page.postMessage(started);
      worker.onmessage = ({ data: text }) => {
        worker.terminate();
        worker.onmessage = null;
        page.postMessage(typeof text === "string" ? text.slice(0, data.most) : null);
      };
    };
    worker.postMessage(data);
  };
}

/**
 * The worker's messages: that Python has started, and then the outputs. Fewer if time ran out.
 * @param {Runtime} runtime @param {{request: string, seconds: number, most: number}} [job]
 * @returns {Promise<unknown[]>}
 */
function inNewFrame(runtime, job) {
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.hidden = true;
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>(${relay})()</script>`;
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    /** @type {unknown[]} */
    const heard = [];
    let timer = setTimeout(end, LONGEST_START * 1000);
    function end() {
      clearTimeout(timer);
      port1.close();
      frame.remove();
      resolve(heard);
    }
    port1.onmessage = ({ data }) => {
      if (heard.push(data) === 2 || !data || !job) return end();
      clearTimeout(timer);
      timer = setTimeout(end, job.seconds * 1000);
    };
    // A frame with no origin can only be addressed as "*". It holds nothing but `relay` yet.
    frame.onload = () => frame.contentWindow?.postMessage({ ...runtime, ...job }, "*", [port2]);
    document.body.append(frame);
  });
}

/** @param {string} address */
async function download(address) {
  const response = await fetch(new URL(address, folder));
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** Python's files, and its memory from a start that has seen no pupil's code. */
async function prepare() {
  /** @type {Record<string, {address: string}>} */
  const listed = await (await download("runtime.json")).json();
  const needed = Object.keys(listed).filter((name) => NEEDED.test(name) || name === catalogue);
  const files = needed.map(async (name) => [name, await (await download(listed[name].address)).arrayBuffer()]);
  const runtime = {
    files: Object.fromEntries(await Promise.all(files)),
    script: await (await download("sandboxed.js")).text(),
  };
  const [memory] = await inNewFrame(runtime);
  if (!(memory instanceof Uint8Array)) throw new Error("Python did not start in the sandbox");
  return { ...runtime, memory };
}

/**
 * `seconds` count from when Python has started. `most` is how many characters are taken.
 * @param {{request: string, seconds: number, most: number}} job
 * @returns {Promise<{outputs?: string, slow?: true}>} Neither, if the sandbox did not start.
 */
export async function run(job) {
  const runtime = await (prepared ??= prepare()).catch(() => (prepared = undefined));
  const [started, ...rest] = runtime ? await inNewFrame(runtime, job) : [];
  if (!started) return {};
  return rest.length ? { outputs: String(rest[0] ?? "") } : { slow: true };
}
