"""One real server for each database, with its memory capped on Linux."""

import sys

import pytest

from tests.support.cast import Table
from tests.support.live import LiveServer, environment

MEMORY_BYTES = 1_500_000_000


@pytest.fixture(scope="session", params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def capped(request, tmp_path_factory, new_postgres_database):
    """A call that takes longer than ``LiveServer`` waits fails as well."""
    folder = tmp_path_factory.mktemp("capped")
    url = f"sqlite:///{folder / 'margrave.db'}" if request.param == "sqlite" else new_postgres_database()
    # OpenBLAS reserves memory for each core, which would make the cap depend on the machine.
    with LiveServer(environment(url, folder, OPENBLAS_NUM_THREADS="1"), folder / "log") as server:
        if sys.platform == "linux":
            import resource

            resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def live(capped):
    return Table(capped)
