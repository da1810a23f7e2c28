// The worker inside sandbox.js's frame. With no request, it answers with Python's memory. With
// one, it says that Python has started, runs that one program, and answers with its outputs.

const NOWHERE = "https://sandbox.invalid/";
const MOST_MEMORY = 1 << 30; // bytes: a list that grows for ever must not take the teacher's tab with it
const WASM_PAGE = 1 << 16;

// A kept memory has no file system, so it holds the library's files.
const PREPARE = `
import os, random, sys, zipfile
files = {}
for part in os.listdir("/parts"):
    if part.endswith(".zip"):
        with zipfile.ZipFile(f"/parts/{part}") as archive:
            files |= {f"/book/{name}": archive.read(name) for name in archive.namelist()}
def write_files():
    for path, data in files.items():
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb", buffering=0) as file:
            file.write(data)
write_files()
sys.path.append("/book")
from ginlib.course.python_track.checking import run_for_the_teacher
from ginlib.text.catalogue import use
for part in os.listdir("/parts"):
    if part.endswith(".mo"):
        with open(f"/parts/{part}", "rb") as words:
            use(words.read())
`;

/** @param {Record<string, ArrayBuffer>} files @param {Uint8Array} [memory] */
async function startPython(files, memory) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError("No more memory");
    return grow.call(this, pages);
  };
  self.fetch = async (address) => {
    const headers = { "Content-Type": "application/wasm" };
    return new Response(files[String(address).slice(NOWHERE.length)], { headers });
  };
  const script = (/** @type {string} */ name) =>
    // Safari reads no blob in a worker that has no origin.
    import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
  const [{ loadPyodide }, glue] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map(script));
  return loadPyodide({
    indexURL: NOWHERE,
    packageBaseUrl: NOWHERE,
    createPyodideModule: glue.default,
    lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
    ...(memory ? { _loadSnapshot: memory } : { _makeSnapshot: true }),
  });
}

/** @param {{files: Record<string, ArrayBuffer>, memory?: Uint8Array, request?: string}} given */
async function answer({ files, memory, request }) {
  const pyodide = await startPython(files, memory);
  if (!request) {
    pyodide.FS.mkdir("/parts");
    for (const [name, bytes] of Object.entries(files)) {
      if (!/^(pyodide|python_stdlib)/.test(name)) pyodide.FS.writeFile(`/parts/${name}`, new Uint8Array(bytes));
    }
    pyodide.runPython(PREPARE);
    return pyodide.makeMemorySnapshot();
  }
  const unheard = { write: (/** @type {Uint8Array} */ bytes) => bytes.length };
  pyodide.setStdout(unheard);
  pyodide.setStderr(unheard);
  const run = pyodide.runPython("write_files(); random.seed(); run_for_the_teacher");
  self.postMessage(true);
  return run(request);
}

self.onmessage = async ({ data }) => self.postMessage(await answer(data).catch(() => null));
