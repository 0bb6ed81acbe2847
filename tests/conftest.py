import fcntl
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.driving import file_host, serve

# The tests start hundreds of kernels, which would each compile the same modules.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """No server of a test's keeps its rooms among the developer's."""
    os.environ["FLASHPOINT_DATA"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def site():
    startup = str(Path(__file__).with_name("seeded_kernel.py"))
    with serve(env={**os.environ, "PYTHONSTARTUP": startup}) as server:
        yield server


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """The folder of an export, made with only what a plain install has. Do not change it.

    FLASHPOINT_TEST_EXPORT names one that is already made.
    """
    if given := os.environ.get("FLASHPOINT_TEST_EXPORT"):
        return Path(given).resolve()
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = shared / "host" / "our book"
    with (shared / "export.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            command = [sys.executable, "-m", "tests.seeded_export", "export", folder]
            subprocess.run(command, cwd=Path(__file__).parents[1], check=True)
    return folder


@pytest.fixture(scope="session")
def export_site(exported):
    with file_host(exported) as server:
        yield server
