"""Where the site depends on the insides of Voila."""

import pytest
from jupyter_core.paths import jupyter_path
from tornado.web import RequestHandler
from voila.utils import get_voila_labextensions_path

from flashpoint_engine import FlashpointError
from flashpoint_widgets.hosts.voila import joined_scripts, stock_routes

STOCK = [("/(.*)", type(name, (RequestHandler,), {})) for name in stock_routes._KEPT]


def test_a_kept_route_gets_our_address_however_wide_voilas_is():
    addresses = [address for address, _ in stock_routes.kept_routes(STOCK, "/rules/")]
    assert len(addresses) == len(STOCK)
    assert all(a.startswith(("/rules/api/kernels/", "/rules/voila/")) for a in addresses)


def test_a_voila_with_other_routes_is_refused():
    with pytest.raises(FlashpointError, match="has the unknown route RequestHandler"):
        stock_routes.kept_routes([*STOCK, ("/new", RequestHandler)], "/")
    with pytest.raises(FlashpointError, match="lacks the route KernelHandler"):
        stock_routes.kept_routes(STOCK[1:], "/")


def test_every_listed_chunk_exists():
    lists = [(jupyter_path("voila"), "templates/base/static", joined_scripts._VOILA)]
    for name, numbers in joined_scripts._EXTENSIONS.items():
        lists.append((get_voila_labextensions_path(), f"{name}/static", numbers))
    for roots, folder, numbers in lists:
        found = joined_scripts._chunks(roots, folder, numbers)
        assert [file.name.partition(".")[0] for file in found] == numbers.split()
