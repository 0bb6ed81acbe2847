/** Run by Node in a folder that holds Pyodide and job.json. It writes 0.pyc, 1.pyc and so on. */

const COMPILE = `
import importlib.util, json, marshal, pathlib, warnings

warnings.simplefilter("ignore")
folder = pathlib.Path("/job")
job = json.loads((folder / "job.json").read_bytes())
for at, (path, source) in enumerate(job["sources"].items()):
    code = compile(source.encode("latin-1"), f"/{path}", "exec", 0, True, job["optimize"])
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    (folder / f"{at}.pyc").write_bytes(header + marshal.dumps(code))
`;

const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
// Without the columns for tracebacks, the files are a fifth smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/job", ".");
pyodide.runPython(COMPILE);

export {};
