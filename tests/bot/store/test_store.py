"""The store, on SQLite and on PostgreSQL."""

import asyncio
import json
import shutil
import threading
from itertools import count
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url

from bot.cards import entries as cards
from bot.desk.files import log_file
from bot.play import games, log, panels, privacy, rolls, sheets
from bot.play import options as o
from bot.play.chance import SystemDice
from bot.play.notices import Recall
from bot.play.visit import Caller, Visit
from bot.store import copies, entries
from bot.store.database import Connection, Database, Unavailable
from bot.store.schema import metadata
from bot.store.threads import Store
from rules.errors import Refusal

FIXTURES = Path(__file__).parents[2] / "fixtures"
_ids = count(1 << 60)


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    url = (
        request.getfixturevalue("postgres")
        if request.param == "postgres"
        else f"sqlite:///{tmp_path}/a b?.db"
    )
    database = Database(url.replace("?", "%3F") if request.param == "sqlite" else url)
    database.migrate()
    return database


@pytest.fixture
async def store(database):
    store = Store(database)
    yield store
    await store.close()


def act(store, action, *args, user=1, channel=1):
    caller = Caller(next(_ids), user, "Mira", channel, 1)
    return store.write(1, lambda tx: action(Visit(tx, caller, SystemDice()), *args))


def roll(store, **where):
    return act(store, rolls.roll, o.Roll(dice="2d6 naïve 🎲"), **where)


def test_the_migrations_give_the_schema(database):
    database.migrate()
    with database.engine.connect() as connection:
        options = {"include_name": lambda name, kind, parents: kind != "index"}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


async def test_writes_share_a_commit_off_the_event_loop(store, monkeypatch):
    commits, writing = [], Connection.writing

    def counted(connection, locks):
        commits.append(threading.current_thread())
        return writing(connection, locks)

    monkeypatch.setattr(Connection, "writing", counted)
    told = await asyncio.gather(*(roll(store) for _ in range(50)))
    assert [each.notice.number for each in told] == list(range(1, 51))
    assert len(commits) == 1
    assert commits[0] is not threading.main_thread()


@pytest.mark.parametrize("fault", ["refusal", "bug", "sql"])
async def test_a_job_that_fails_leaves_nothing_and_spoils_no_other(store, fault):
    def fail(visit):
        rolls.roll(visit, o.Roll(dice="d6"))
        if fault == "sql":
            entries.add(visit.tx, entries.one(visit.tx, visit.game.id, 1))
        raise Refusal("No.") if fault == "refusal" else ZeroDivisionError

    first, failed, last = await asyncio.gather(
        roll(store), act(store, fail), roll(store), return_exceptions=True
    )
    assert (first.notice.number, last.notice.number) == (1, 2)
    assert isinstance(failed, Exception)
    assert not isinstance(failed, Unavailable)


async def test_two_writers_number_one_game_without_a_gap(database, store):
    other = Store(database)

    async def twenty(writer):
        return [(await roll(writer)).notice.number for _ in range(20)]

    numbers = await asyncio.gather(twenty(store), twenty(other))
    await other.close()
    assert sorted(numbers[0] + numbers[1]) == list(range(1, 41))


async def test_a_deletion_that_was_cut_short_is_finished_later(database, store):
    await act(store, games.start)
    told = await asyncio.gather(*(roll(store) for _ in range(600)))
    await roll(store, channel=2)
    await act(store, games.delete, told[0].notice.game)
    assert (await roll(store)).notice.number == 1
    await store.sweep()
    with database.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM entries").scalar() == 2


async def test_a_reader_delays_the_scrubbing_of_deleted_words_but_no_write(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/a.db")
    database.migrate()
    store = Store(database)
    await roll(store)
    with database.engine.connect() as reader:
        reader.exec_driver_sql("BEGIN")
        reader.exec_driver_sql("SELECT * FROM entries").all()
        await act(store, privacy.erase_some)
        await store.scrub()
    await act(store, games.start, user=2)
    assert not any("naïve".encode() in path.read_bytes() for path in tmp_path.iterdir())
    await store.close()


async def test_postgres_goes_away_and_comes_back(postgres):
    database, name = Database(postgres), make_url(postgres).database
    database.migrate()
    store = Store(database)
    server = Database(make_url(postgres).set(database="postgres").render_as_string(hide_password=False))
    with server.engine.execution_options(isolation_level="AUTOCOMMIT").connect() as admin:

        def cut_off():
            admin.exec_driver_sql(
                f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
            )

        await roll(store)
        cut_off()
        assert (await roll(store)).notice.number == 2
        admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cut_off()
        with pytest.raises(Unavailable, match="out of reach"):
            await roll(store)
        admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert (await roll(store)).notice.number == 3
    await store.close()


async def test_the_first_released_database_opens_whole_and_moves(database, store, tmp_path):
    """These two fixtures are never remade: every later version must open them as they are."""
    old = Database(f"sqlite:///{shutil.copy(FIXTURES / 'database-1.db', tmp_path / 'old.db')}")
    assert copies.move(old, database)["characters"] == 3
    with pytest.raises(Refusal, match="not empty"):
        copies.move(old, database)
    expected = [json.loads(line) for line in (FIXTURES / "log-1.jsonl").read_bytes().splitlines()]
    referee = {"user": int(expected[0]["user"]), "channel": int(expected[0]["channel"])}

    def read_all(visit):
        span = log.span(visit, o.Entries())
        for entry in entries.every(visit.tx, span.which):
            assert cards.announce(Recall(visit.tx).public(entry)).title
            assert cards.confide(Recall(visit.tx).for_reader(entry, visit.reader)).title
        scenes = panels.listed(visit, "trap") + panels.listed(visit, "encounter")
        assert all(panels.open_panel(visit, visit.game.id, each.sight.number) for each in scenes)
        assert (len(scenes), len(sheets.listed(visit)), visit.book.house.tries) == (4, 3, "party")
        return log_file(visit.tx, span, "jsonl", 1 << 20)[0].data

    found = [json.loads(line) for line in (await act(store, read_all, **referee)).splitlines()]
    assert [{key: new[key] for key in was} for was, new in zip(expected, found, strict=True)] == expected
    assert (await roll(store, **referee)).notice.number == len(expected) + 1
