import os
import re

import pytest
from hypothesis import HealthCheck, settings

from bench.loopback import Loopback
from bench.members import Member, launch
from bench.postgres import new_database
from bot.cli import WORKER_START
from bot.engine.workers import Workers
from bot.store.database import Database
from bot.store.store import Store
from config.defaults import shipped
from tests.table import seated

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_unexpected_errors(caplog):
    """Fail if the bot logged a crash. A test that causes one on purpose clears `caplog`."""
    yield
    crashes = [each for when in ("setup", "call") for each in caplog.get_records(when) if each.exc_info]
    assert [caplog.handler.format(each) for each in crashes if each.name.startswith("bot")] == []


@pytest.fixture
def book():
    return shipped()


@pytest.fixture(scope="session")
def workers():
    shared = Workers(WORKER_START)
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
        assert not re.search(r"Interaction \d+ failed|could not be drawn|Tidying up failed", log), log


@pytest.fixture
async def mira(discord):
    """Somebody at a real bot."""
    await launch(discord)
    return Member(discord)


@pytest.fixture
def postgres():
    """The address of a new, empty database on the server that .ci/run starts."""
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL is not set")
    with new_database(server) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """Of an empty database. The file's name has characters that an address must escape."""
    return (
        request.getfixturevalue("postgres")
        if request.param == "postgres"
        else f"sqlite:///{tmp_path}/a b%3F.db"
    )


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    database.migrate()
    return database


@pytest.fixture
async def store(database):
    store = Store(database)
    yield store
    await store.close()
