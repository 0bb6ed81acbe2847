import socket

import pytest
from click.testing import CliRunner

from flashpoint_widgets.cli import main
from flashpoint_widgets.shared.contents import chapters
from flashpoint_widgets.site.lab import writable_copy
from flashpoint_widgets.site.ports import listen_on


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


@pytest.mark.parametrize("command", ["serve", "lab"])
def test_a_busy_port_gets_a_clear_message(command, busy_port):
    result = CliRunner().invoke(main, [command, "--port", str(busy_port), "--no-browser"])
    assert result.exit_code == 2
    assert f"port {busy_port} is already in use" in result.stderr


def test_with_no_port_given_a_busy_one_is_passed_over(busy_port):
    [listening] = listen_on(None, usual=busy_port)
    with listening:
        assert listening.getsockname()[1] > busy_port


def test_the_readers_copy_is_never_overwritten(tmp_path):
    (tmp_path / "index.ipynb").write_text("my notes")
    writable_copy(tmp_path)
    assert (tmp_path / "index.ipynb").read_text() == "my notes"
    assert {path.stem for path in tmp_path.iterdir()} == set(chapters())
