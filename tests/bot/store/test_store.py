"""The store, on SQLite and on PostgreSQL."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from functools import partial

import orjson
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Column, MetaData, Table, make_url, select

from bot.cogs.dice import actions as dice
from bot.cogs.dice.options import RollOptions
from bot.cogs.games import actions as games
from bot.cogs.games.options import StartOptions
from bot.features import registry
from bot.store import entries, schema
from bot.store.database import Database, Unavailable
from bot.store.sql import given
from bot.store.sqlite import SqliteConnection
from bot.store.store import Store
from rules.errors import Refusal
from tests.databases import migrated
from tests.store import act, roll


def test_the_migrations_give_the_schema(database):
    database.migrate()
    metadata = MetaData()
    for table in registry().catalog.tables:
        table.to_metadata(metadata)
    with database.engine.connect() as connection:
        options = {"include_name": lambda name, kind, parents: kind != "index"}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_writes_share_a_commit_off_the_event_loop(store, monkeypatch):
    commits, run = [], SqliteConnection.run

    def counted(connection, jobs):
        commits.append(threading.current_thread())
        return run(connection, jobs)

    monkeypatch.setattr(SqliteConnection, "run", counted)
    monkeypatch.setattr("bot.store.sqlite._BATCH_SECONDS", 60)
    told = await asyncio.gather(*(roll(store) for _ in range(50)))
    assert [each.entry.number for each in told] == list(range(1, 51))
    assert len(commits) == 1
    assert commits[0] is not threading.main_thread()


@pytest.mark.parametrize("fault", ["refusal", "bug", "sql", "no table"])
async def test_a_job_that_fails_leaves_nothing_and_spoils_no_other(store, fault):
    def fail(context):
        dice.roll(context, RollOptions(dice="d6"))
        if fault == "sql":
            entries.add(context.tx, entries.one(context.tx, context.game.id, 1))
        if fault == "no table":
            context.tx.all(select(Table("clock", MetaData(), Column("turn"))))
        raise Refusal("No.") if fault == "refusal" else ZeroDivisionError

    first, failed, last = await asyncio.gather(
        roll(store), act(store, fail), roll(store), return_exceptions=True
    )
    assert first.entry.number == 1
    assert last.entry.number == 2
    assert isinstance(failed, Exception)
    assert not isinstance(failed, Unavailable)


async def test_two_writers_number_one_game_without_a_gap(database, store):
    other = Store(database)

    async def twenty(writer):
        return [(await roll(writer)).entry.number for _ in range(20)]

    numbers = await asyncio.gather(twenty(store), twenty(other))
    await other.close()
    assert sorted(numbers[0] + numbers[1]) == list(range(1, 41))


async def test_a_deletion_that_was_cut_short_is_finished_later(database, store):
    await act(store, games.start, StartOptions())
    told = await asyncio.gather(*(roll(store) for _ in range(600)))
    await roll(store, channel=2)
    await act(store, games.delete, told[0].entry.game)
    assert (await roll(store)).entry.number == 1
    await store.purge(registry().catalog.sweep_some)
    with database.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM entries").scalar() == 2


async def test_a_reader_delays_the_scrubbing_of_deleted_words_but_no_write(tmp_path):
    database = migrated(f"sqlite:///{tmp_path}/a.db")
    store = Store(database)
    await roll(store)
    with database.engine.connect() as reader:
        reader.exec_driver_sql("BEGIN")
        reader.exec_driver_sql("SELECT * FROM entries").all()
        await store.purge(partial(registry().catalog.erase_some, user=1))
    await act(store, games.start, StartOptions(), user=2)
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
        assert (await roll(store)).entry.number == 2
        admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cut_off()
        with pytest.raises(Unavailable, match="out of reach"):
            await roll(store)
        admin.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert (await roll(store)).entry.number == 3
    await store.close()


async def test_a_refusal_after_a_write_runs_no_other_job_again(store):
    runs = []

    def counted(context):
        runs.append(context.next_number)
        return dice.roll(context, RollOptions(dice="d6"))

    def refused(context):
        counted(context)
        raise Refusal("No.")

    await asyncio.gather(
        *(act(store, job) for job in (counted, refused, refused, counted)), return_exceptions=True
    )
    assert runs == [1, 2, 2, 2]
    assert (await roll(store)).entry.number == 3


async def test_a_reader_cannot_write(store):
    await roll(store)
    with pytest.raises(Exception, match=r"read-?only") as failure:
        await store.read(1, lambda tx: entries.mark_posted(tx, [1]))
    assert not isinstance(failure.value, Unavailable), "it is a fault in the code, not an outage"
    assert await store.read(1, lambda tx: len(entries.unposted(tx, 1, 1))) == 1


@pytest.mark.parametrize("values", [{"gmae": 1}, {}, {"game": 1, "user": 1}])
async def test_a_misspelt_missing_or_extra_parameter_is_an_error(store, values):
    statement = select(schema.games).where(schema.games.c.id == given("game"))
    with pytest.raises(TypeError, match=r"takes \['game'\]"):
        await store.read(1, lambda tx: tx.all(statement, **values))


@pytest.mark.parametrize(
    "typed", ["it's", "'; DROP TABLE entries; --", "back\\slash\\", "\\'", "100% %s %(a)s $1", "\u2019🎲"]
)
async def test_text_is_stored_as_it_was_given(store, typed):
    told = await act(
        store, lambda context: dice.roll(context, RollOptions(dice=f"d6 # {typed}")) or context.last_recorded
    )
    stored = await store.read(1, lambda tx: entries.one(tx, told.entry.game, 1))
    assert typed in orjson.loads(stored.user_text).values()


@pytest.mark.parametrize("when", ["quiet", "stop"])
async def test_a_large_file_is_rewritten_when_nobody_is_playing(tmp_path, monkeypatch, when):
    monkeypatch.setattr("bot.store.store._SMALL_FILE", 0)
    database = migrated(f"sqlite:///{tmp_path}/a.db")
    store = Store(database)

    def free_pages():
        with closing(sqlite3.connect(database.path)) as connection:
            return connection.execute("PRAGMA freelist_count").fetchone()[0]

    await act(store, games.start, StartOptions())
    told = await asyncio.gather(*(roll(store) for _ in range(200)))
    await act(store, games.delete, told[0].entry.game)
    await store.purge(registry().catalog.sweep_some)
    await store.wipe_if_quiet(600)
    assert free_pages() > 0
    await (store.wipe_if_quiet(0) if when == "quiet" else store.close())
    assert free_pages() == 0
    if when == "quiet":
        await store.close()
