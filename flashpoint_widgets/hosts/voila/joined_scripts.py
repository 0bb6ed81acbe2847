"""Voila's scripts as one file, which a browser can fetch while the chapter is still running.

Left alone, a page asks for them one by one, in five waves, and only after the run. Each is a
webpack chunk, which registers itself whenever it arrives. Voila fetches any that is missing here.
"""

import gzip
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jupyter_core.paths import jupyter_path
from tornado.web import RequestHandler, StaticFileHandler
from voila.utils import get_voila_labextensions_path

SCRIPTS_FILE = "live-parts.js"

# The chunks that a chapter uses. A browser test names any that a new version adds.
_VOILA = """
    73 143 225 431 457 614 630 1187 1601 1621 1670 1996 2121 2296 2772 2829 2930 3144 3249 3307 3311
    3459 3649 3916 3989 3992 4041 4135 4173 4222 4371 4486 4653 4729 4875 4972 5044 5312 5688 5764
    5767 5992 6008 6049 6074 6305 6382 6468 6573 7155 7245 7259 7393 7483 7556 7598 7770 7883 8017
    8135 8487 8766 8773 8862 8925 9081 9151 9212 9582 9684 9890 9981
"""
_EXTENSIONS = {
    "anywidget": "2 528",
    "@jupyter-widgets/jupyterlab-manager": "7 32 84 121 160 170 452 704 718 967",
    "@voila-dashboards/widgets-manager8": "496 883",
}


def _chunks(roots: list[str], folder: str, numbers: str) -> Iterator[Path]:
    """From the first root that has the folder, as Voila would choose."""
    homes = [path for root in roots if (path := Path(root, folder)).is_dir()][:1]
    for number in numbers.split():
        found = [file for home in homes for file in home.glob(f"{number}.*.js")]
        # Two are left by an upgrade, and only Voila knows which is current.
        if len(found) == 1:
            yield found[0]


@cache
def _script() -> tuple[bytes, str]:
    """Compressed, and its version."""
    files = list(_chunks(jupyter_path("voila"), "templates/base/static", _VOILA))
    for name, numbers in _EXTENSIONS.items():
        files += _chunks(get_voila_labextensions_path(), f"{name}/static", numbers)
    # A function each, so that one's "use strict" holds for it alone.
    text = b"".join(b"(()=>{%b\n})();\n" % file.read_bytes() for file in files)
    return gzip.compress(text, 6), hashlib.sha256(text).hexdigest()[:12]


def scripts_address(base_url: str) -> str:
    return f"{base_url}{SCRIPTS_FILE}?v={_script()[1]}"


class ScriptsHandler(RequestHandler):
    def get(self) -> None:
        packed, _ = _script()
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", f"max-age={StaticFileHandler.CACHE_MAX_AGE}")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(packed)
        else:
            self.write(gzip.decompress(packed))
