// Runs the presenters in Pyodide, off the page's thread. The first message is Pyodide's address
// and, unless the page is in English, its catalogue's name. It brings a port for news of downloads.
// Each later one is a request for ginlib.present.core.bridge, and gets one reply.
// Under the name "pupil" it checks a pupil's code instead: see runner.js.

/**
 * The build writes it in: `runtime.json`, as site/assets.py describes it.
 * @type {Record<string, {address: string, bytes: number, checksum: number}>}
 */
const FILES = JSON.parse("RUNTIME");

const HANDLER =
  self.name === "pupil"
    ? "from ginlib.course.python_track.checking import handle; handle"
    : "from ginlib.present.core.bridge import Bridge; Bridge().handle";

// What every page would do first, done once before Python's memory is kept. That copy has no file
// system, so it holds the library's files, and a later page writes them out again.
const PREPARE = `
import gc, os, random, sitecustomize, sys, zipfile
sitecustomize.allow_asyncio()
with zipfile.ZipFile("/ginlib.zip") as archive:
    files = {f"/book/{name}": archive.read(name) for name in archive.namelist()}
def write_files():
    for folder in set(map(os.path.dirname, files)):
        os.makedirs(folder, exist_ok=True)
    for path, data in files.items():
        with open(path, "wb", buffering=0) as file:
            file.write(data)
write_files()
sys.path.insert(0, "/book")
import ginlib.present.core.bridge, ginlib.present.exercises.exercise
import ginlib.course.misconceptions.diagnosis  # or the first wrong answer would wait for it
gc.freeze()  # so that no collection has to walk all this in the middle of a tap
`;

/** What the page should say if Python does not start. */
let failure = "failed";
/**
 * Where the page hears how many bytes have arrived, and then "done" or "damaged". It hears "part"
 * as a later part is fetched, and "done" again. @type {MessagePort | undefined}
 */
let news;
/** The bytes of each file so far. @type {Map<string, number>} */
const arrived = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let telling;
let partIsMissing = false;

/** @param {string} name */
const address = (name) => new URL(FILES[name].address, import.meta.url).href;

/** @param {Uint8Array} bytes */
function adler32(bytes) {
  let [low, high] = [1, 0];
  for (let place = 0; place < bytes.length; low %= 65521, high %= 65521) {
    const end = Math.min(place + 3800, bytes.length); // as many as keep the sums within 31 bits
    while (place < end) high += low += bytes[place++];
  }
  return high * 65536 + low;
}

/**
 * Not half-uploaded, nor a school network's sign-in page.
 * @param {string} name @param {Uint8Array} bytes
 */
function isWhole(name, bytes) {
  // A zip ends with this mark and 18 more bytes, and has a checksum for each file in it.
  if (name.endsWith(".zip")) return String.fromCharCode(...bytes.slice(-22, -18)) === "PK\x05\x06";
  return bytes.length === FILES[name].bytes && adler32(bytes) === FILES[name].checksum;
}

function tellArrived() {
  telling = undefined;
  news?.postMessage([...arrived.values()].reduce((sum, each) => sum + each));
}

/** @param {string} name @param {Response} response */
async function read(name, { body }) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (body).getReader();
  const pieces = [];
  let size = 0;
  for (let piece; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value);
    arrived.set(name, (size += piece.value.length));
    telling ??= setTimeout(tellArrived, 200); // so the last bytes before a stall are told too
  }
  const bytes = new Uint8Array(size);
  for (const piece of pieces.reverse()) bytes.set(piece, (size -= piece.length));
  return bytes;
}

/**
 * A bad copy may be in the browser's cache for a year, so the second try replaces it.
 * @param {string} name @param {(response: Response) => void} [meanwhile] Gets each try's copy.
 */
async function download(name, meanwhile) {
  for (const cache of /** @type {RequestCache[]} */ (["default", "reload"])) {
    const response = await fetch(address(name), { cache });
    if (!response.ok) continue;
    meanwhile?.(response.clone());
    const bytes = await read(name, response);
    if (isWhole(name, bytes)) return bytes;
  }
  news?.postMessage("damaged");
  throw new Error(`${address(name)} is missing or damaged`);
}

/** The same for an import, which cannot wait for a promise. A worker may block. @param {string} name */
function downloadNow(name) {
  for (const afresh of [false, true]) {
    const request = new XMLHttpRequest();
    request.open("GET", address(name), false);
    request.responseType = "arraybuffer";
    request.timeout = 30_000 + FILES[name].bytes / 10; // no progress can be seen: allow 10 kB/s
    if (afresh) request.setRequestHeader("Cache-Control", "no-cache");
    try {
      request.send();
    } catch {
      return null;
    }
    const bytes = new Uint8Array(request.response ?? 0);
    if (isWhole(name, bytes)) return bytes;
  }
  return null;
}

/**
 * Python writes a later part's name to this device, and then finds it as a file: see
 * sitecustomize.py. A function would do, but a memory that refers to one cannot be kept.
 * @param {any} files
 */
function addDownloadDevice(files) {
  const device = files.makedev(63, 0);
  files.registerDevice(device, {
    /** @param {unknown} _ @param {Int8Array} memory @param {number} at @param {number} length */
    write(_, memory, at, length) {
      const [name, wanted] = String.fromCharCode(...memory.subarray(at, at + length)).split(" ");
      console.debug(`Fetching ${name} for ${wanted}`);
      news?.postMessage("part");
      const bytes = downloadNow(name);
      news?.postMessage("done");
      if (bytes) files.writeFile(`/${name}`, bytes);
      else partIsMissing = true;
      return length;
    },
  });
  files.mkdev("/dev/download", device);
}

/** Compiled as it arrives, where the host knows its type. @returns {Promise<WebAssembly.Module>} */
async function downloadWebAssembly() {
  /** @type {Promise<WebAssembly.Module | null> | undefined} */
  let streamed;
  const bytes = await download("pyodide.asm.wasm", (response) => {
    streamed = WebAssembly.compileStreaming(response).catch(() => null);
  });
  try {
    return (await streamed) ?? (await WebAssembly.compile(bytes));
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) failure = "old"; // the file itself is sound
    throw error;
  }
}

/** It is then imported from the browser's cache. @param {string} name */
async function downloadScript(name) {
  await download(name);
  return import(address(name));
}

/**
 * Pyodide asks for its files one after another, and waits for ever if its WebAssembly fails.
 * So hand it what we have, and watch for that ourselves.
 * @param {WebAssembly.Module} module @param {Uint8Array<ArrayBuffer>} stdlib
 * @returns {Promise<never>} Rejected if Pyodide cannot start.
 */
function supply(module, stdlib) {
  const { fetch } = self;
  self.fetch = async (url, options) => {
    if (String(url) === address("python_stdlib.zip")) return new Response(stdlib);
    return String(url) === address("pyodide.asm.wasm") ? new Response() : fetch(url, options);
  };
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
  });
}

/** The cache of Python's memory, if this browser gives us one. */
async function memories() {
  return caches.open(`ginlib-python ${new URL("../..", import.meta.url).pathname}`);
}

/** @param {Uint8Array<ArrayBuffer>} memory */
async function remember(memory) {
  const cache = await memories();
  for (const older of await cache.keys()) await cache.delete(older);
  await cache.put(import.meta.url, new Response(memory)); // an address of this release
}

/**
 * Most of a start is spent compiling the standard library and ours. So the first page keeps a copy
 * of Python's memory, from before it has seen anything of the reader's, and later pages start
 * from that.
 * @param {(options: object) => Promise<any>} load
 * @param {Uint8Array} library @param {ArrayBuffer | void} memory
 */
async function startPython(load, library, memory) {
  if (memory) {
    try {
      const pyodide = await load({ _loadSnapshot: memory });
      pyodide.runPython("write_files()");
      return pyodide;
    } catch {
      // Damaged: start afresh, and replace it.
    }
  }
  const pyodide = await load({ _makeSnapshot: true });
  pyodide.FS.writeFile("/ginlib.zip", library);
  pyodide.runPython(PREPARE);
  const fresh = pyodide.makeMemorySnapshot();
  setTimeout(() => remember(fresh).catch(() => {}), 1000); // once the widgets have opened
  return pyodide;
}

/**
 * @param {string} folder @param {string} [catalogue]
 * @returns {Promise<(request: string) => string>}
 */
async function start(folder, catalogue) {
  const [module, { loadPyodide }, glue, lock, stdlib, library, words, memory] = await Promise.all([
    downloadWebAssembly(),
    downloadScript("pyodide.js"),
    downloadScript("pyodide.asm.js"),
    download("pyodide-lock.json"),
    download("python_start.zip"),
    download("ginlib.zip"),
    catalogue ? download(catalogue) : new Uint8Array(),
    memories()
      .then(async (cache) => (await cache.match(import.meta.url))?.arrayBuffer())
      .catch(() => {}),
  ]);
  clearTimeout(telling);
  news?.postMessage("done");
  const options = {
    indexURL: folder,
    packageBaseUrl: folder,
    createPyodideModule: glue.default,
    lockFileContents: new TextDecoder().decode(lock),
    fsInit: addDownloadDevice,
  };
  const failed = supply(module, stdlib);
  const load = (/** @type {object} */ more) => loadPyodide({ ...options, ...more });
  const pyodide = await Promise.race([failed, startPython(load, library, memory)]);
  pyodide.FS.writeFile("/book/words.mo", words);
  return pyodide.runPython(`
random.seed()  # or every start from the same memory would deal the same cards
from ginlib.text.catalogue import use
with open("/book/words.mo", "rb") as words:
    use(words.read())
${HANDLER}
`);
}

self.onmessage = ({ data: [folder, catalogue], ports }) => {
  [news] = ports;
  const started = start(folder, catalogue);
  started.catch(() => {}); // reported with the first reply
  self.onmessage = async ({ data: request }) => {
    try {
      const handle = await started;
      [failure, partIsMissing] = ["stuck", false];
      self.postMessage(handle(request));
    } catch (error) {
      const state = partIsMissing ? "failed" : failure;
      self.postMessage(JSON.stringify({ state, error: String(error) }));
    }
  };
};
