"""The files with which a browser keeps an export, and installs it to a home screen."""

import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256

from ..ui import bundle
from .layout import ASSETS

_PAPER = "#faf7f0"
# The last fills its square, as a phone cuts it to a shape of its own.
_ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-full", 512, "maskable"))


def home_screen_files(name: str) -> dict[str, bytes]:
    """By path. `name` is the published edition's, if it has one."""
    # With no id, an installed book is known by its address, so that a host may have several.
    manifest = {
        "name": name or "Flashpoint: the playable rulebook",
        "short_name": name or "Flashpoint",
        "lang": "en-GB",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _PAPER,
        "icons": [
            {"src": f"assets/{icon}.png", "sizes": f"{size}x{size}", "purpose": purpose}
            for icon, size, purpose in _ICONS
        ],
    }
    files = {f"assets/{path.name}": path.read_bytes() for path in (ASSETS / "icons").glob("*.png")}
    return files | {"manifest.webmanifest": json.dumps(manifest, indent=1).encode()}


def service_worker(files: Mapping[str, bytes], build: str) -> bytes:
    """The script that keeps these files, whose pages all name `build`."""
    digests = {
        path: b64encode(sha256(data).digest()).decode()
        for path, data in sorted(files.items())
        if not path.startswith("python/licences/")
    }
    listing = json.dumps({"build": build, "files": digests}, indent=1)
    return bundle.script(ASSETS / "service_worker.js").replace('JSON.parse("{}")', listing).encode()
