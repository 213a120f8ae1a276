import gc
import logging
import os
import re
import shutil
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from bench.loopback import Loopback
from bench.members import Member
from bench.postgres import new_database
from bot.cli import WORKER_START
from bot.engine.workers import Workers
from bot.store.store import Store
from config.defaults import shipped
from tests.databases import PATIENT, delete_every_row, drop_everything, migrated
from tests.host import Host, pointed_at
from tests.table import seated

MEMORY_DISK = "/dev/shm"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    """Spare the tests from waiting for the disk, and each process from compiling the source again."""
    has_room = os.access(MEMORY_DISK, os.W_OK) and shutil.disk_usage(MEMORY_DISK).free > 2 << 30
    if has_room and "TMPDIR" not in os.environ:
        os.environ["TMPDIR"] = tempfile.tempdir = MEMORY_DISK
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(50_000)


def pytest_collection_finish():
    """Let the garbage collector skip all that has been imported."""
    gc.freeze()


@pytest.fixture(autouse=True)
def no_unexpected_errors(caplog):
    """Fail if anything logged a crash. A test that causes one on purpose clears `caplog`."""
    yield
    records = [each for when in ("setup", "call", "teardown") for each in caplog.get_records(when)]
    assert [caplog.handler.format(each) for each in records if is_a_crash(each)] == []


def is_a_crash(record):
    """Count a traceback, or a card that Discord calls invalid. The bot logs an outage with no traceback."""
    if record.name.startswith(("bot", "tenfoot")):
        return bool(record.exc_info) or "code 50035" in record.getMessage()
    return record.levelno >= logging.ERROR and record.name.startswith(("asyncio", "discord"))


@pytest.fixture
def book():
    return shipped()


@pytest.fixture(scope="session")
def workers():
    shared = Workers(WORKER_START, PATIENT)
    yield shared
    shared.stop()


@pytest.fixture
async def table(tmp_path, workers):
    async with seated(tmp_path, workers) as table:
        yield table


@pytest.fixture
async def discord():
    async with Loopback() as stand_in:
        yield stand_in
        log = stand_in.log.read_text() if stand_in.log.exists() else ""
        assert not re.search(r"[Ii]nteraction (\d+ )?failed|could not be drawn|Tidying up failed", log), log


@pytest.fixture
async def host(discord, caplog):
    """Give the means to run bots in the test's own event loop. None is running yet."""
    caplog.set_level(logging.INFO)
    with pointed_at(discord):
        host = Host(discord)
        yield host
        await host.close()


@pytest.fixture
async def mira(discord, host):
    """Start a bot, and give somebody to use it."""
    await host.start()
    return Member(discord)


@pytest.fixture(scope="session")
def reused_postgres():
    """Give the addresses of two databases on the server that .ci/run starts. The second is migrated."""
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL is not set")
    with new_database(server) as bare, new_database(server) as with_tables:
        migrated(with_tables)
        yield bare, with_tables


@pytest.fixture
def postgres(reused_postgres):
    """Give the address of a PostgreSQL database that has no tables."""
    url, _ = reused_postgres
    drop_everything(url)
    return url


@pytest.fixture
def migrated_postgres(reused_postgres):
    """Give the address of a PostgreSQL database whose tables are empty."""
    _, url = reused_postgres
    delete_every_row(url)
    return url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """Give the address of an empty database. The file's name has characters that an address must escape."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/a b%3F.db"
    return request.getfixturevalue("migrated_postgres" if "database" in request.fixturenames else "postgres")


@pytest.fixture
def database(database_url):
    return migrated(database_url)


@pytest.fixture
async def store(database):
    store = Store(database)
    yield store
    await store.close()
