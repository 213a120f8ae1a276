"""Throughput on PostgreSQL, near and far, beside SQLite's. Fifty servers roll at once."""

import asyncio
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from sqlalchemy import make_url

from bench.load import rate
from bench.loopback import Loopback
from bench.members import launch
from bench.relay import Relay
from bot.store.database import Database


@contextmanager
def new_database(server: str) -> Iterator[str]:
    """Make an empty database on that server, give its address, and drop it afterwards."""
    name = f"tenfoot_{uuid.uuid4().hex}"
    with Database(server).engine.execution_options(isolation_level="AUTOCOMMIT").connect() as admin:
        admin.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield make_url(server).set(database=name).render_as_string(hide_password=False)
        finally:
            admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


async def report(rounds: int = 5, seconds: float = 2.5) -> None:
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        print("PostgreSQL is not timed, because TEST_POSTGRES_URL is not set")
        return
    with new_database(server) as near_url, new_database(server) as far_url:
        async with (
            Relay(far_url, 0.001) as relay,
            Loopback() as sqlite,
            Loopback() as near,
            Loopback() as far,
        ):
            cases = {"SQLite": sqlite, "PostgreSQL, near": near, "PostgreSQL, far": far}
            for discord, database in zip(cases.values(), ("tenfoot.db", near_url, relay.url), strict=True):
                await launch(discord, database)
            await asyncio.sleep(6)
            trip = await asyncio.to_thread(_round_trip, relay.url)
            rates: dict[str, list[float]] = {name: [] for name in cases}
            for _ in range(rounds):
                for name, discord in cases.items():
                    rates[name].append(await rate(discord, "roll", seconds, servers=50))
    print(
        f"/roll on 50 servers, median of {rounds} interleaved rounds. "
        f"Far is {1000 * trip:.1f} ms there and back"
    )
    for name, found in rates.items():
        ratio = median(a / b for a, b in zip(found, rates["SQLite"], strict=True))
        print(f"  {name:18}{median(found):7,.0f}/s {ratio:6.2f}x SQLite")


def _round_trip(url: str) -> float:
    with Database(url).engine.connect() as connection:
        times = []
        for _ in range(50):
            began = time.perf_counter()
            connection.exec_driver_sql("SELECT 1")
            times.append(time.perf_counter() - began)
    return median(times)
