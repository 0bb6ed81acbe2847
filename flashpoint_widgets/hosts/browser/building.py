"""The files of python/: all that a reader's browser needs to run the book's Python."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from flashpoint_widgets.runtime.contents import BOOK, PACKAGE
from flashpoint_widgets.ui import bundle

from . import packs
from .compiling import compiled
from .fetching import PYODIDE, Report, RuntimeUnavailableError, cache_folder, digest, keep
from .libraries import INDEX, libraries
from .plans import Plan

__all__ = ["RuntimeUnavailableError", "build_runtime"]

_HERE = Path(__file__).parent
_NOT_FOR_PYTHON = (".js", ".css", ".png", ".pyc", ".typed")


def build_runtime(
    plans: Iterable[Plan], report: Report = lambda _step: None, *, fetch: bool = True
) -> dict[str, bytes]:
    """By path. `report` is told of each slow step.

    Without `fetch`, only the cache is used: no npm, Node, pip or network.
    Raises RuntimeUnavailableError, with the reason.
    """
    try:
        built = libraries(report, fetch=fetch)
        built["book"] = packs.packed(_with_bytecode(project_files(), report, compile_new=fetch))
    except OSError as error:
        raise RuntimeUnavailableError(f"the cache could not be used: {error}") from error
    built["plans"] = packs.packed({f"plans/{plan.chapter}": plan.data for plan in plans})
    manifest = json.loads(built.pop(INDEX)) | {"files": {}}
    files = {"worker.js": bundle.script(_HERE / "scripts" / "worker.js").encode()}
    for name, data in built.items():
        if name.startswith("licences/"):
            files[name] = data
        else:
            file = f"{name.replace('.', '-')}-{digest(data)[:12]}.bin"
            files[file] = data
            manifest["files"][name] = {"file": file, "size": len(data)}
    # A snapshot of Python's memory holds for the same code, whatever the chapters.
    code = [entry["file"] for name, entry in manifest["files"].items() if name != "plans"]
    manifest["code"] = digest(json.dumps(code).encode() + files["worker.js"])[:16]
    files["manifest.json"] = json.dumps(manifest).encode()
    return {f"python/{name}": data for name, data in files.items()}


def project_files() -> dict[str, bytes]:
    """The sources and data that run in the browser, by their path there."""
    # contents.py looks inside the package first.
    files = {f"{packs.MODULES}{PACKAGE.name}/book/contents.toml": BOOK / "contents.toml"}
    own = [_HERE / name for name in ("__init__.py", "chapter.py", "start.py", "functions.py")]
    for path in (PACKAGE / "__init__.py", _HERE.parent / "__init__.py", *own):
        files[packs.MODULES + path.relative_to(PACKAGE.parent).as_posix()] = path
    for package in packs.PROJECT:
        files |= dict(_package_files(package))
    return {name: path.read_bytes() for name, path in files.items()}


def _package_files(package: str) -> Iterator[tuple[str, Path]]:
    spec = find_spec(package)
    assert spec
    assert spec.origin
    folder = Path(spec.origin).parent
    for path in folder.rglob("[!.]*.*"):
        if path.suffix not in _NOT_FOR_PYTHON and path.is_file():
            within = path.relative_to(folder).as_posix()
            yield f"{packs.MODULES}{package.replace('.', '/')}/{within}", path


def _with_bytecode(
    files: dict[str, bytes], report: Report, *, compile_new: bool
) -> dict[str, bytes]:
    """Each source is replaced by its .pyc. One that has none runs as it is, and starts slower."""
    folder = cache_folder() / f"bytecode-{PYODIDE.version}"
    cached = {
        path: folder / digest(path.encode() + source)[:32]
        for path, source in files.items()
        if path.endswith(".py")
    }
    new = {path: files[path] for path, place in cached.items() if not place.exists()}
    if new and compile_new:
        report("Compiling the book's Python for the browser")
        with suppress(RuntimeUnavailableError):
            for path, code in compiled(new, docstrings=True).items():
                keep(cached[path], code)
    codes = {f"{path}c": place.read_bytes() for path, place in cached.items() if place.exists()}
    return {path: data for path, data in files.items() if f"{path}c" not in codes} | codes
