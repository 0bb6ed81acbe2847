import { fetched, fetchedAtOnce, filesOf, NetworkError, unzipped, write } from "./packs.js";
import { snapshotStore } from "./snapshot.js";

/** Starts Python, and passes it the page's requests one at a time. python.js is the other end. */

/**
 * @typedef {object} Manifest As building.py writes it.
 * @property {Record<string, {file: string, size: number}>} files
 * @property {Record<string, string[]>} late The modules of each pack that waits until it is needed.
 * @property {string[]} native
 * @property {string} code
 * @property {string} abi
 */

const START = "flashpoint_widgets.hosts.browser.start";
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));
const folder = new URL(".", import.meta.url);

/** @param {object} progress */
const tell = (progress) => postMessage({ progress });

/** @param {unknown} error */
function fail(error) {
  let reason = "crashed";
  if (error instanceof NetworkError) reason = "network";
  if (error instanceof WebAssembly.CompileError) reason = "unsupported";
  console.warn(error);
  tell({ state: "failed", reason });
}

/** @param {Manifest} manifest */
function download({ files, late }) {
  const first = Object.entries(files).filter(([name]) => !(name in late));
  const total = first.reduce((sum, [, { size }]) => sum + size, 0);
  let [loaded, told] = [0, 0];
  /** @param {number} bytes */
  function count(bytes) {
    loaded += bytes;
    if (loaded < total && loaded - told < total / 50) return;
    told = loaded;
    tell(loaded < total ? { state: "loading", loaded, total } : { state: "starting" });
  }
  return Object.fromEntries(
    first.map(([name, { file }]) => [name, unzipped(new URL(file, folder), count)]),
  );
}

/** @param {Promise<Uint8Array<ArrayBuffer>>} source */
async function imported(source) {
  const address = URL.createObjectURL(new Blob([await source], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

/** @param {Manifest} manifest */
async function start(manifest) {
  const snapshots = snapshotStore(folder, manifest.code);
  const parts = download(manifest);
  const [, { loadPyodide }, glue, snapshot, wasm, ...packs] = await Promise.all([
    Promise.all(Object.values(parts)),
    imported(parts["pyodide.mjs"]),
    imported(parts["pyodide.asm.mjs"]),
    snapshots.read(),
    parts["pyodide.asm.wasm"].then((bytes) => WebAssembly.compile(bytes)),
    ...["first", "book", "plans"].map((name) => parts[name].then(filesOf)),
  ]);
  const files = new Map(packs.flatMap((pack) => [...pack]));

  // Pyodide fetches its own files by name. They are here already, and it may fetch nothing else.
  globalThis.fetch = async (address) =>
    new Response(files.get(String(address).slice(folder.href.length)) ?? EMPTY_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    // Pyodide would wait for ever after a failure.
    const instantiating = WebAssembly.instantiate(wasm, imports);
    instantiating.catch(fail);
    return { module: wasm, instance: await instantiating };
  };

  /** @param {Uint8Array} [memory] */
  const load = (memory) =>
    loadPyodide({
      indexURL: folder.href,
      packageBaseUrl: folder.href,
      lockFileContents: { info: { abi_version: manifest.abi }, packages: {} },
      env: { PYTHONPATH: "/modules", PYDANTIC_DISABLE_PLUGINS: "1", PYTHONDONTWRITEBYTECODE: "1" },
      _loadSnapshot: memory,
      _makeSnapshot: !memory,
      fsInit: async (/** @type {any} */ disk) => write(disk, files),
      async createPyodideModule(/** @type {object} */ settings) {
        // A snapshot has these at fixed addresses, which they have only if they are loaded first.
        const dynamicLibraries = manifest.native.map((path) => `/${path}`);
        const module = await glue.default({ ...settings, dynamicLibraries });
        if (memory) module.growMemory(memory.length);
        return module;
      },
    });

  let pyodide = snapshot && (await load(snapshot).catch(() => null));
  if (!pyodide) {
    pyodide = await load();
    pyodide.runPython(`import gc; gc.disable(); import ${START}; gc.enable()`);
    if (snapshots.available) snapshots.keep(pyodide.makeMemorySnapshot());
  }
  const python = pyodide.pyimport(START);
  python.begin(JSON.stringify(manifest.late), installer(manifest, pyodide.FS));
  return python;
}

/** @type {unknown} Python catches every error, so a failed fetch is passed round it. */
let unfetched = null;
let fetching = false;

/**
 * @param {Manifest} manifest
 * @param {any} disk
 */
function installer(manifest, disk) {
  return (/** @type {string} */ pack, /** @type {any} */ unzip) => {
    fetching = true;
    tell({ state: "fetching" });
    try {
      const bytes = unzip(fetchedAtOnce(new URL(manifest.files[pack].file, folder)));
      write(disk, filesOf(bytes.toJs()));
      bytes.destroy();
    } catch (error) {
      unfetched = new NetworkError(String(error));
    }
  };
}

const started = fetched(new URL(`manifest.json${location.search}`, folder))
  .then((response) => response.json())
  .then(start);
started.then(() => tell({ state: "ready" }), fail);

addEventListener("message", async ({ data: [call, ...values] }) => {
  const python = await started.catch(() => null);
  if (!python) return;
  try {
    const answer = python[call](...values);
    if (unfetched) throw unfetched;
    if (fetching) tell({ state: "ready" });
    fetching = false;
    postMessage({ answer });
  } catch (error) {
    fail(unfetched ?? error);
  }
});
