// JupyterLite's kernel imports this in place of Pyodide, and so gets the site's own Python with
// the course installed.

/**
 * The build writes it in. Addresses are relative to this file.
 * @type {{pyodide: string, lock: object, env: Record<string, string>}}
 */
const python = JSON.parse("PYTHON");
const NO_STORAGE = "/no-storage";

/** @param {string} path */
const address = (path) => new URL(path, import.meta.url).href;

/** @param {object} options */
export async function loadPyodide(options) {
  const folder = address(python.pyodide);
  const [loader, { default: createPyodideModule }] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]);
  const pyodide = await loader.loadPyodide({
    ...options,
    createPyodideModule,
    indexURL: folder,
    packageBaseUrl: address("./"),
    lockFileContents: python.lock,
    env: python.env,
  });
  const { FS } = pyodide;
  // JupyterLite moves on to the browser's storage, where there is one. Otherwise work would be
  // written to memory and lost; in a folder that refuses it, the widgets warn and offer a backup.
  FS.mkdir(NO_STORAGE, 0o555);
  FS.chdir(NO_STORAGE);
  const { mount } = FS;
  FS.mount = (/** @type {any} */ drive, /** @type {unknown[]} */ ...rest) => {
    if (drive.API) noticeDeletions(drive);
    return mount(drive, ...rest);
  };
  return pyodide;
}

/**
 * The drive remembers files that were since replaced and deleted, here or in another tab. Asked
 * for such a file's size, it never answers, and the kernel hangs.
 * @param {any} drive
 */
function noticeDeletions(drive) {
  const { getattr } = drive.API;
  drive.API.getattr = (/** @type {string} */ path) => {
    if (!drive.API.lookup(path).ok) throw new drive.FS.ErrnoError(drive.ERRNO_CODES.ENOENT);
    return getattr.call(drive.API, path);
  };
}
