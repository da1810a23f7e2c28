// Runs the presenters in Pyodide, off the page's thread. The first message is Pyodide's address
// and, unless the page is in English, its catalogue's name.
// Each later one is a request for ginlib.present.core.bridge, and gets one reply.
// Under the name "pupil" it checks a pupil's code instead: see runner.js.

const HANDLER =
  self.name === "pupil"
    ? "from ginlib.course.python_track.checking import handle; handle"
    : "from ginlib.present.core.bridge import Bridge; Bridge().handle";

// zipimport compiles each module twice, the first time only to learn its file's name. Pyodide's
// standard library is a zip of sources, so keeping the first result saves much of its start.
const COMPILE_ONCE = `
import zipimport
compile_module, compiled = zipimport._get_module_code, {}
def compile_once(importer, name):
    if name in compiled:
        return compiled.pop(name)
    compiled[name] = compile_module(importer, name)
    return compiled[name]
zipimport._get_module_code = compile_once
`;

// What every page would do first, done once before Python's memory is kept. That copy has no file
// system, so it holds the library's files, and a later page writes them out again.
const PREPARE = `
import gc, os, random, sys, zipfile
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
gc.freeze()  # so that no collection has to walk all this in the middle of a tap
`;

// chardet reads the files that people open. It is large, so the first import of it fetches it.
const ON_DEMAND = `
import zipimport
class OnDemand:
    def find_spec(self, name, path=None, target=None):
        if name == "chardet" and fetch_now("chardet.zip"):
            return zipimport.zipimporter("/chardet.zip").find_spec(name)
sys.meta_path.append(OnDemand())
`;

/** What the page should say if Python does not start. */
let failure = "failed";
/** Where the page hears how many bytes have arrived. @type {MessagePort | undefined} */
let progress;
let arrived = 0;

/** @param {Response} copy */
async function count(copy) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (copy.body).getReader();
  let told = 0;
  for (let piece; !(piece = await reader.read()).done; ) {
    arrived += piece.value.length;
    if (performance.now() - told < 200) continue;
    told = performance.now();
    progress?.postMessage(arrived);
  }
  progress?.postMessage(arrived);
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  // These are nine tenths of the whole. Whoever reads the response reports a failure.
  if (progress && /\.(wasm|zip)$/.test(url)) count(response.clone()).catch(() => {});
  return response;
}

/**
 * Pyodide asks for its files one after another, and waits for ever if its WebAssembly fails.
 * So ask for them all at once, hand it those responses, and watch the compiler ourselves.
 * @param {string} folder
 * @returns {Promise<unknown>} Never fulfilled; rejected if Pyodide cannot start.
 */
function fetchAhead(folder) {
  return new Promise((_, reject) => {
    const names = ["pyodide.asm.wasm", "python_stdlib.zip"];
    const ahead = new Map(names.map((name) => [folder + name, download(folder + name)]));
    for (const response of ahead.values()) response.catch(reject);
    const { fetch } = self;
    self.fetch = (url, options) => {
      const response = ahead.get(String(url));
      ahead.delete(String(url)); // a body can be read once
      return response ?? fetch(url, options);
    };

    const compiled = /** @type {Promise<Response>} */ (ahead.get(folder + names[0])).then(compile);
    compiled.catch(reject);
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      const module = await compiled;
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
  });
}

/** @param {Response} response */
async function compile(response) {
  if (response.headers.get("Content-Type") === "application/wasm") {
    return WebAssembly.compileStreaming(response).catch((error) => {
      if (error instanceof WebAssembly.CompileError) failure = "old"; // it lacks some feature
      throw error;
    });
  }
  return WebAssembly.compile(await response.arrayBuffer()); // the host does not know the type
}

/** The cache of Python's memory, if this browser gives us one. */
async function memories() {
  return caches.open(`ginlib-python ${new URL("../..", import.meta.url).pathname}`);
}

/** @param {string} key @param {Uint8Array<ArrayBuffer>} memory */
async function remember(key, memory) {
  const cache = await memories();
  for (const older of await cache.keys()) await cache.delete(older);
  await cache.put(key, new Response(memory));
}

/** @param {string} name */
async function asset(name) {
  const response = await download(new URL(name, import.meta.url).href);
  return new Uint8Array(await response.arrayBuffer());
}

/** An import cannot wait for a promise, and a worker may block. @param {string} url */
function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null; // offline: Python says so, and asks again for the next file
  }
  return request.status === 200 ? new Uint8Array(request.response) : null;
}

/**
 * Most of a start is spent compiling the standard library and ours. So the first page keeps a copy
 * of Python's memory, from before it has seen anything of the reader's, and later pages start
 * from that.
 * @param {string} folder
 */
async function startPython(folder) {
  const key = `${import.meta.url}?${new URL(folder).pathname}`; // of this release and this Pyodide
  const [{ loadPyodide }, { default: createPyodideModule }, lock, library, memory] =
    await Promise.all([
      import(`${folder}pyodide.js`),
      import(`${folder}pyodide.asm.js`),
      download(`${folder}pyodide-lock.json`).then((response) => response.json()),
      asset("ginlib.zip"),
      memories()
        .then(async (cache) => (await cache.match(key))?.arrayBuffer())
        .catch(() => {}),
    ]);
  const options = {
    indexURL: folder,
    packageBaseUrl: folder,
    createPyodideModule,
    lockFileContents: lock,
    /** @param {any} files @param {{ sitePackages: string }} folders */
    fsInit: (files, { sitePackages }) =>
      files.writeFile(`${sitePackages}/sitecustomize.py`, COMPILE_ONCE),
  };
  if (memory) {
    try {
      const pyodide = await loadPyodide({ ...options, _loadSnapshot: memory });
      pyodide.runPython("write_files()");
      return pyodide;
    } catch {
      // Damaged: start afresh, and replace it.
    }
  }
  const pyodide = await loadPyodide({ ...options, _makeSnapshot: true });
  pyodide.FS.writeFile("/ginlib.zip", library);
  pyodide.runPython(PREPARE);
  const fresh = pyodide.makeMemorySnapshot();
  setTimeout(() => remember(key, fresh).catch(() => {}), 1000); // once the widgets have opened
  return pyodide;
}

/**
 * @param {string} folder
 * @param {string} [catalogue]
 * @returns {Promise<(request: string) => string>}
 */
async function start(folder, catalogue) {
  const [pyodide, words] = await Promise.all([
    startPython(folder),
    catalogue ? asset(catalogue) : new Uint8Array(),
  ]);
  pyodide.FS.writeFile("/book/words.mo", words);
  pyodide.globals.set("fetch_now", (/** @type {string} */ name) => {
    const data = downloadNow(folder + name);
    if (data) pyodide.FS.writeFile(`/${name}`, data);
    return Boolean(data);
  });
  return pyodide.runPython(`${ON_DEMAND}
random.seed()  # or every start from the same memory would deal the same cards
from ginlib.text.catalogue import use
with open("/book/words.mo", "rb") as words:
    use(words.read())
${HANDLER}
`);
}

self.onmessage = ({ data: [folder, catalogue], ports }) => {
  [progress] = ports;
  const started = Promise.race([fetchAhead(folder), start(folder, catalogue)]);
  started.catch(() => {}); // reported with the first reply
  self.onmessage = async ({ data: request }) => {
    try {
      const handle = /** @type {(request: string) => string} */ (await started);
      failure = "stuck";
      self.postMessage(handle(request));
    } catch (error) {
      self.postMessage(JSON.stringify({ state: failure, error: String(error) }));
    }
  };
};
