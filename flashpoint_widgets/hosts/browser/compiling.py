"""Compiling Python files with Pyodide itself, under Node, so that no reader waits for that."""

import io
import json
import tarfile
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .fetching import PYODIDE, call, program

SCRIPT = Path(__file__).with_name("scripts") / "compile.js"


def pyodide_files() -> dict[str, bytes]:
    """By name, from the cached download."""
    with tarfile.open(fileobj=io.BytesIO(PYODIDE.path.read_bytes())) as archive:
        return {
            Path(member.name).name: file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def compiled(sources: Mapping[str, bytes], *, docstrings: bool) -> dict[str, bytes]:
    """The contents of each source's .pyc file, by the source's path."""
    node = program("node")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, data in pyodide_files().items():
            (folder / file).write_bytes(data)
        job = {
            "optimize": 0 if docstrings else 2,
            "sources": {path: source.decode("latin-1") for path, source in sources.items()},
        }
        (folder / "job.json").write_text(json.dumps(job), encoding="ascii")
        (folder / "compile.mjs").write_bytes(SCRIPT.read_bytes())
        call([node, "compile.mjs"], folder, "Node could not run Pyodide")
        return {path: (folder / f"{at}.pyc").read_bytes() for at, path in enumerate(sources)}
