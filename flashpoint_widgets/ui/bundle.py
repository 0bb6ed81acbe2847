"""Joins ES modules into one text. Widgets load from a blob, where relative imports fail."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)
_LEFT_OVER = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import "(\.[^"]+)";$', re.MULTILINE)
_LIGHT_DARK = re.compile(r"light-dark\((#\w+), (#\w+)\)")
# Only a comment that starts a line, and so cannot be inside an ordinary string.
_COMMENT = re.compile(r"^ */\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


class _Modules:
    """Those imported so far, each after what it needs, and each in a scope of its own."""

    def __init__(self) -> None:
        self.names: dict[Path, str] = {}
        self.texts: list[str] = []

    def body(self, path: Path, importers: tuple[Path, ...] = ()) -> str:
        def link(match: re.Match[str]) -> str:
            module = self.name_of((path.parent / match[2]).resolve(), (*importers, path))
            return f"const {{{match[1].replace(' as ', ': ')}}} = {module};"

        return _IMPORT.sub(link, _COMMENT.sub("", path.read_text(encoding="utf-8")))

    def name_of(self, path: Path, importers: tuple[Path, ...]) -> str:
        if path in importers:
            raise ValueError(f"{path.name} imports itself through {importers[-1].name}")
        if path not in self.names:
            source = self.body(path, importers)
            exports = ", ".join(_EXPORT.findall(source))
            source = _EXPORT.sub("", source)
            if unsupported := _LEFT_OVER.search(source):
                raise ValueError(f"{path.name}: cannot bundle {unsupported[0]!r}")
            self.names[path] = name = f"module${len(self.names)}"
            self.texts.append(f"const {name} = (() => {{\n{source}\nreturn {{{exports}}};\n}})();")
        return self.names[path]


@cache
def script(entry: Path) -> str:
    """`entry` and all that it imports."""
    modules = _Modules()
    main = modules.body(entry.resolve())
    return "\n".join([*modules.texts, main])


def library(name: str, entries: Mapping[str, Path]) -> str:
    """A script that sets the global `name` to the entries' default exports, by key."""
    modules = _Modules()
    mains = [
        modules.body(entry.resolve()).replace("\nexport default ", f'\n{name}["{key}"] = ')
        for key, entry in entries.items()
    ]
    return "\n".join([f"globalThis.{name} = {{}};", *modules.texts, *(f"{{{m}}}" for m in mains)])


@cache
def styles(*sheets: Path) -> str:
    """The sheets in order, with each relative `@import` put in once."""
    seen: set[Path] = set()

    def text(path: Path) -> str:
        if path in seen:
            return ""
        seen.add(path)
        source = _COMMENT.sub("", path.read_text(encoding="utf-8"))
        return _CSS_IMPORT.sub(lambda match: text((path.parent / match[1]).resolve()), source)

    joined = "\n".join(text(sheet.resolve()) for sheet in sheets)
    # Safari before 17.5 has no light-dark(). tokens.css blanks one of these two.
    return _LIGHT_DARK.sub(r"var(--fp-if-light, \1) var(--fp-if-dark, \2)", joined)
