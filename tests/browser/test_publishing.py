"""The recipes of docs/publishing.md, with the real programs."""

import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.rooms import invite, sit
from tests.driving import (
    Server,
    change_rule,
    control,
    free_port,
    serve,
    settled,
    wait_until,
    wait_until_live,
)
from tests.visitor import fetch

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parent.parent.parent
RULE = "challenge.base_disposition"


def program(name):
    folders = [str(ROOT / "node_modules/.bin"), os.environ["PATH"], "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"needs {name}")


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def use_the_book(page, disposition):
    """Work a widget and the search, change a rule, and find that in the workbench."""
    widget = wait_until_live(page).locator(".fp-wounds")
    before = widget.locator(".fp-summary").inner_text()
    widget.locator("input[type=range]").first.press("End")
    expect(settled(widget).locator(".fp-summary")).not_to_have_text(before)
    page.get_by_role("button", name="Search").click()
    page.get_by_role("searchbox").fill("W14")
    expect(page.locator(".fp-search a").first).to_contain_text("Rolling to wound")
    page.get_by_role("button", name="Close").click()
    change_rule(page, RULE, disposition)
    page.locator("nav").get_by_text("Workbench").click(timeout=120_000)
    field = control(page.locator(".fp-editor").last, f"rules.{RULE}").locator("input")
    expect(field).to_have_value(str(disposition), timeout=120_000)


def test_the_pages_workflow():
    recipe = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/publishing.md").read_text(), re.DOTALL)
    subprocess.run([program("actionlint"), "-"], input=recipe[1], text=True, check=True)


def test_behind_nginx(visit, tmp_path):
    nginx, port = program("nginx"), free_port()
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/publishing.md").read_text(), re.DOTALL)
    with serve("--base-url", "/rules/") as site:
        location = recipe[1].replace("http://127.0.0.1:8866", site.url.removesuffix("/rules/"))
        folders = "".join(
            f"{kind}_temp_path {tmp_path};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; error_log stderr; events {{}}"
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port}; {location} }} }}"
        )
        with subprocess.Popen([nginx, "-c", tmp_path / "nginx.conf"]) as proxy:
            try:
                wait_until(lambda: listening(port))
                reader = visit(f"http://127.0.0.1:{port}/rules/")
                reader.page.goto(reader.url)
                use_the_book(reader.page, 9)
                host, guest = reader.open("challenge-play"), visit(reader.url).page
                host.get_by_role("button", name="The last light").click()
                link = invite(host)
                assert link.startswith(f"{reader.url}room/")
                sit(guest, "1", "Ann", link)
                expect(host.locator('[data-seat="1"]')).to_contain_text("Ann")
                for page in (host, guest):
                    page.goto("about:blank")
            finally:
                proxy.terminate()


def test_behind_jupyterhub_with_two_users(visit, tmp_path, own_home):
    port, hub_port, api_port = free_port(), free_port(), free_port()
    shutil.copytree(ROOT / "book", tmp_path / "shared/book")
    (tmp_path / "jupyterhub_config.py").write_text(f"""
c.JupyterHub.bind_url = "http://127.0.0.1:{port}/"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}/"
c.JupyterHub.authenticator_class = "dummy"
c.JupyterHub.spawner_class = "simple"
c.Authenticator.allow_all = True
c.ConfigurableHTTPProxy.command = [{program("configurable-http-proxy")!r}]
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{api_port}"
c.SimpleLocalProcessSpawner.home_dir_template = {f"{tmp_path}/{{username}}"!r}
c.Spawner.cmd = [{str(Path(sys.executable).with_name("jupyterhub-singleuser"))!r}, "--allow-root"]
c.Spawner.environment = {{"JUPYTER_CONFIG_PATH": {str(ROOT / "binder")!r}}}
c.Spawner.notebook_dir = {str(tmp_path / "shared")!r}
c.Spawner.http_timeout = 120
c.Spawner.default_url = "/voila/render/book/index.ipynb"
""")
    with Server([sys.executable, "-m", "jupyterhub"], cwd=tmp_path, env=own_home) as hub:
        wait_until(lambda: "JupyterHub is now running" in hub.log)
        pages = []
        for name, disposition in (("first", 9), ("second", 3)):
            reader = visit(f"http://127.0.0.1:{port}/")
            page = reader.page
            page.goto(reader.url)
            page.locator("#username_input").fill(name)
            page.locator("#password_input").fill("any")
            page.locator("#password_input").press("Enter")
            page.wait_for_url(f"**/user/{name}/voila/render/book/index.ipynb*", timeout=180_000)
            expect(wait_until_live(page).locator(".fp-strip.fp-idle")).to_be_attached()
            kernel = hub.kernel_of(page.content())
            use_the_book(page, disposition)
            assert wait_until(lambda kernel=kernel: not kernel.is_running(), seconds=20)
            pages.append(page)
        assert pages[1].request.get(f"{reader.url}user/first/workbench/").status == 403
        for page in pages:
            page.goto("about:blank")


def test_repo2docker_finds_the_binder_folder(monkeypatch):
    from repo2docker import Repo2Docker

    monkeypatch.chdir(ROOT)
    app = Repo2Docker()
    packs = (kind(base_image=app.base_image) for kind in app.buildpacks)
    pack = next(pack for pack in packs if pack.detect())
    assert (type(pack).__name__, pack.python_version) == ("CondaBuildPack", "3.11")
    pack.platform = app.platform
    dockerfile = pack.render()
    assert "binder/environment.yml" in dockerfile
    assert "binder/postBuild" in dockerfile


def test_the_conda_environment_builds_and_serves_the_book(tmp_path):
    prefix = tmp_path / "conda"
    create = [program("micromamba"), "create", "-qy", "-p", prefix, "-f", "environment.yml"]
    subprocess.run(create, cwd=ROOT, check=True)
    inside = {**os.environ, "HOME": str(tmp_path), "PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    subprocess.run(["binder/postBuild"], cwd=ROOT, env=inside, check=True)
    assert (tmp_path / ".jupyter/jupyter_server_config.json").exists()
    command = [prefix / "bin/flashpoint", "serve", "--port", "0", "--no-browser"]
    with Server(command, cwd=tmp_path, env=inside) as site:
        page = fetch(site.url + "wargame-sight.ipynb")
        assert '"model_id"' in page
        assert "<template data-failed" not in page
