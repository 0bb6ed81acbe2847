// Pyodide as its manual starts it. stock_pyodide.py puts the list of WHEELS above this.
import { loadPyodide } from "./pyodide.mjs";

const bytes = async (name) => (await fetch(name)).arrayBuffer();

async function start() {
  const [pyodide, book, ...wheels] = await Promise.all([
    loadPyodide({ env: { PYTHONPATH: "/modules" } }),
    ...["book.zip", ...WHEELS].map(bytes),
  ]);
  pyodide.unpackArchive(book, "zip", { extractDir: "/" });
  for (const wheel of wheels) pyodide.unpackArchive(wheel, "zip", { extractDir: "/modules" });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const python = pyodide.pyimport("flashpoint_widgets.hosts.browser.start");
  postMessage({ progress: { state: "ready" } });
  return python;
}

const started = start();
addEventListener("message", async ({ data: [call, ...values] }) => {
  postMessage({ answer: (await started)[call](...values) });
});
