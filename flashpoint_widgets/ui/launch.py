"""Links through a Binder launch address, which forwards its `urlpath` and drops its fragment."""

import re
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

_LAUNCH_PATH = re.compile("/v2/(gh|gl|git|gist|zenodo|figshare|hydroshare|dataverse|ckan)/")
_CHAPTERS = "voila/render/book/"
_PAGE_TO_OPEN = ("urlpath", "labpath", "filepath")


def is_launch(url: str) -> bool:
    address = urlsplit(url)
    return bool(_LAUNCH_PATH.search(address.path)) or "urlpath" in dict(parse_qsl(address.query))


def link_from(url: str, chapter: str, fragment: str) -> str:
    """`url` with a fragment that will reach the book. A launch opens the chapter itself."""
    fragment = fragment and f"#{fragment}"
    if not is_launch(url):
        return url + fragment
    address = urlsplit(url)
    query = dict(parse_qsl(address.query))
    opened = query.get("urlpath", "")
    folder = urljoin(opened, ".") if "voila/render/" in opened else _CHAPTERS
    query = {name: value for name, value in query.items() if name not in _PAGE_TO_OPEN}
    query["urlpath"] = f"{folder}{chapter}.ipynb{fragment}"
    # With its = left plain, "fp=" is found in the whole link as it is in any other.
    return address._replace(query=urlencode(query, safe="=")).geturl()
