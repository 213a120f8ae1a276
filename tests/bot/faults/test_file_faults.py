"""The SQLite file: replacing it, restoring it, and what an erasure leaves in it."""

import asyncio
import os
import random
import shutil
import stat

import pytest

from bench.members import Member
from bot.discord_io.rate_limiter import RateLimiter
from tests.process import log_of, sql


@pytest.fixture
async def path(host, mira):
    """Make 21 rolls, with a backup after the first, and give the database's path."""
    await mira.slash("roll", dice="d6")
    assert host.tenfoot("backup", "copy.db").status == 0
    for _ in range(20):
        await mira.slash("roll", dice="d6")
    await host.finished()
    return host.path


@pytest.mark.parametrize("deleted_first", [True, False])
async def test_a_backup_copied_under_a_running_bot_is_refused(discord, host, mira, path, deleted_first):
    if deleted_first:
        path.unlink()
    shutil.copy(discord.folder / "copy.db", path)
    for command in ("roll", "odds roll"):
        refused = await mira.slash(command, dice="d6")
        assert refused.ephemeral
        assert "not the file" in refused.text
    assert "tenfoot restore" in discord.log.read_text()
    assert path.read_bytes() == (discord.folder / "copy.db").read_bytes()
    await host.stop()
    if not deleted_first:
        assert host.tenfoot("restore", "copy.db").status == 0
    await host.start()
    assert '"#2"' in (await mira.slash("roll", dice="d6")).text
    assert sql(discord, "PRAGMA integrity_check") == [("ok",)]


async def test_another_files_log_is_never_replayed_into_a_backup(discord, host, mira, path):
    await host.kill()
    path.unlink()
    shutil.copy(discord.folder / "copy.db", path)
    refused = host.tenfoot("run")
    assert refused.status == 1
    assert "tenfoot restore" in refused.said
    assert host.tenfoot("restore", "copy.db").status == 0
    await host.start()
    assert len(await log_of(mira)) == 1


async def test_restore(discord, host, mira, path):
    refused = host.tenfoot("restore", "copy.db")
    assert refused.status == 1
    assert "Stop the bot" in refused.said
    assert '"#22"' in (await mira.slash("roll", dice="d6")).text
    await host.kill()
    owner = (4321, 4322) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(path, *owner)
    (discord.folder / "cut.db").write_bytes((discord.folder / "copy.db").read_bytes()[:20_000])
    for bad in ("cut.db", "bot.log", "none.db"):
        assert host.tenfoot("restore", bad).status == 1
    assert not list(discord.folder.glob("*.before-*"))

    restored = host.tenfoot("restore", "copy.db")
    assert restored.status == 0
    found = path.stat()
    assert (found.st_uid, found.st_gid) == owner
    assert stat.S_IMODE(found.st_mode) == 0o600
    await host.start()
    assert len(await log_of(mira)) == 1
    await host.kill()
    (kept,) = discord.folder.glob("*.before-????????-??????")
    assert kept.name in restored.said
    await host.start(kept.name)
    assert len(await log_of(mira)) == 22


async def test_no_erased_id_stays_in_the_raw_file(discord, host, monkeypatch):
    monkeypatch.setattr("bot.store.store._REST_AFTER_A_REWRITE", 0)
    await host.start(rate_limiter=RateLimiter(10**6))
    generator = random.Random(1)
    people = [Member(discord, generator.randrange(10**17, 10**18)) for _ in range(200)]
    for _ in range(40):
        await asyncio.gather(*(who.slash("roll", dice="d6") for who in generator.sample(people, 90)))
    for who in people[:100]:
        assert "is erased" in (await who.click((await who.slash("privacy delete")).message, "Erase")).text
    raw = b"".join(each.read_bytes() for each in discord.folder.glob("tenfoot.db*"))
    assert [who.id.to_bytes(8) in raw for who in people] == [False] * 100 + [True] * 100


async def test_a_plain_copy_of_a_stopped_database_is_refused_under_a_running_bot(discord, host, mira, path):
    await host.stop()
    shutil.copy(path, discord.folder / "plain.db")
    await host.start()
    await mira.slash("roll", dice="d6")
    shutil.copyfile(discord.folder / "plain.db", path)
    assert "not the file" in (await mira.slash("roll", dice="d6")).text
    await host.kill()
    assert host.tenfoot("run").status == 1
    assert host.tenfoot("restore", "plain.db").status == 0
    await host.start()
    assert len(await log_of(mira)) == 21
    assert sql(discord, "PRAGMA integrity_check") == [("ok",)]
