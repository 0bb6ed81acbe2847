"""The baseline for a first visit: the same pages, with Pyodide and the wheels as published."""

import gzip
import io
import json
import zipfile
from pathlib import Path

from flashpoint_widgets.hosts.browser.building import project_files
from flashpoint_widgets.hosts.browser.compiling import pyodide_files
from flashpoint_widgets.hosts.browser.fetching import WHEELS


def with_stock_python(export: dict[str, bytes]) -> dict[str, bytes]:
    """The export's files, by path, with another python/ folder."""
    plans = json.loads(export["python/manifest.json"])["files"]["plans"]["file"]
    index, _, rest = gzip.decompress(export[f"python/{plans}"]).partition(b"\n")
    contents, archive = io.BytesIO(rest), io.BytesIO()
    own = project_files() | {path: contents.read(size) for path, size in json.loads(index)}
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writing:
        for path, data in own.items():
            writing.writestr(path, data)
    wheels = {f"{wheel.name}.whl": wheel.path.read_bytes() for wheel in WHEELS}
    script = Path(__file__).with_name("stock_worker.js").read_bytes()
    python = pyodide_files() | wheels | {"book.zip": archive.getvalue()}
    python["worker.js"] = f"const WHEELS = {json.dumps(list(wheels))};\n".encode() + script
    pages = {path: data for path, data in export.items() if not path.startswith("python/")}
    del pages["service-worker.js"]
    return pages | {f"python/{name}": data for name, data in python.items()}
