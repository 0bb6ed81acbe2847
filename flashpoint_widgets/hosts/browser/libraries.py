"""The part of the browser's Python that is not the book's own. It is built once, and cached."""

import io
import json
import re
import zipfile
from collections import defaultdict
from pathlib import Path

from . import compiling, packs
from .fetching import (
    PINS_FILE,
    PYODIDE,
    WHEELS,
    Report,
    RuntimeUnavailableError,
    cache_folder,
    digest,
    fetch_pyodide,
    fetch_wheels,
    keep,
    program,
)

INDEX = "index.json"
"""Has `late`, each later pack's modules, and `native`, the first pack's compiled libraries."""

_LICENCES = Path(__file__).with_name("licences")
_LICENCE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING)[^/]*$")
# Compiled speed-ups that have a Python form beside them, and what only a developer uses.
_UNUSED = re.compile(
    r"\.dist-info/|/tests/|_tests\.|^(markupsafe|charset_normalizer)/.*\.so$|^pydantic/v1/"
    r"|^numpy/(f2py|testing|_pyinstaller|_core/include|random/_examples)/|\.(pyi|pxd|a|c|typed)$"
)


def libraries(report: Report, *, fetch: bool) -> dict[str, bytes]:
    """Pyodide's own files and the packs, gzipped, with the licences and the INDEX."""
    recipe = (PINS_FILE, compiling.SCRIPT, Path(__file__), Path(packs.__file__))
    key = digest(b"".join(path.read_bytes() for path in recipe))[:16]
    path = cache_folder() / f"libraries-{key}.zip"
    try:
        files = _unzipped(path.read_bytes())
    except (FileNotFoundError, zipfile.BadZipFile):
        if not fetch:
            reason = "Python for the browser is not in the cache; `flashpoint export` fetches it"
            raise RuntimeUnavailableError(reason) from None
        files, archive = _built(report), io.BytesIO()
        with zipfile.ZipFile(archive, "w") as writing:
            for name, data in files.items():
                writing.writestr(name, data)
        keep(path, archive.getvalue())
    return files | {f"licences/{file.name}": file.read_bytes() for file in _LICENCES.iterdir()}


def _built(report: Report) -> dict[str, bytes]:
    fetch_pyodide(report)
    program("node")
    fetch_wheels(report)
    report("Compiling Python's libraries for the browser, which is done only once")
    pyodide = compiling.pyodide_files()
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    built = {name: packs.zipped(pyodide[name]) for name in names}
    files = {packs.MODULES + p: d for p, d in _unzipped(pyodide["python_stdlib.zip"]).items()}
    for wheel in WHEELS:
        for path, data in _unzipped(wheel.path.read_bytes()).items():
            if _LICENCE.search(path):
                name = path.partition("/")[2].removeprefix("licenses/").replace("/", "-")
                built[f"licences/{wheel.name}-{name.removesuffix('.txt')}.txt"] = data
            elif not _UNUSED.search(path):
                files[packs.MODULES + path] = data
    sources = {path: files.pop(path) for path in list(files) if path.endswith(".py")}
    files |= {f"{p}c": code for p, code in compiling.compiled(sources, docstrings=False).items()}

    grouped: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path, data in files.items():
        grouped[packs.pack_of(packs.module_of(path))][path] = data
    built |= {pack: packs.packed(members) for pack, members in grouped.items()}
    first = grouped.pop(packs.FIRST)
    index = {
        "abi": json.loads(pyodide["pyodide-lock.json"])["info"]["abi_version"],
        "native": [path for path in first if path.endswith(".so")],
        "late": {pack: _entry_points(members) for pack, members in grouped.items()},
    }
    listed = "".join(f"{each.name} {each.version}\n" for each in (PYODIDE, *WHEELS))
    return built | {INDEX: json.dumps(index).encode(), "licences/versions.txt": listed.encode()}


def _entry_points(files: dict[str, bytes]) -> list[str]:
    """A pack's modules, but for those inside another of its modules."""
    code = (path for path in files if path.endswith((".pyc", ".so")))
    modules = {packs.module_of(path).removesuffix(".__init__") for path in code}
    return sorted(module for module in modules if module.rpartition(".")[0] not in modules)


def _unzipped(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {each.filename: archive.read(each) for each in archive.filelist if not each.is_dir()}
