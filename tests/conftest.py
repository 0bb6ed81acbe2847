import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.driving import serve

# The tests start hundreds of kernels, which would each compile the same modules.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site():
    startup = str(Path(__file__).with_name("seeded_kernel.py"))
    with serve(env={**os.environ, "PYTHONSTARTUP": startup}) as server:
        yield server
