"""The SQLite file: replacing it, restoring it, and what an erasure leaves in it."""

import asyncio
import os
import random
import shutil
import stat

import pytest

from bench.members import TENFOOT, Member, launch
from tests.process import log_of, run_to_end, sql, stop


def tenfoot(discord, *arguments):
    url = f"sqlite:///{discord.folder / 'tenfoot.db'}"
    return run_to_end(discord, (TENFOOT[0], *arguments), TENFOOT_DATABASE_URL=url, DISCORD_TOKEN="x")


@pytest.fixture
async def path(discord, mira):
    """Of a database with 21 rolls, which has a backup of the first."""
    await mira.slash("roll", dice="d6")
    assert (await tenfoot(discord, "backup", "copy.db"))[0] == 0
    discord.processes.pop()
    for _ in range(20):
        await mira.slash("roll", dice="d6")
    return discord.folder / "tenfoot.db"


@pytest.mark.parametrize("deleted_first", [True, False])
async def test_a_backup_copied_under_a_running_bot_is_refused(discord, mira, path, deleted_first):
    if deleted_first:
        path.unlink()
    shutil.copy(discord.folder / "copy.db", path)
    for command in ("roll", "odds roll"):
        refused = await mira.slash(command, dice="d6")
        assert (refused.ephemeral, "not the file" in refused.text) == (True, True)
    assert "tenfoot restore" in discord.log.read_text()
    assert path.read_bytes() == (discord.folder / "copy.db").read_bytes()
    await stop(discord)
    if not deleted_first:
        assert (await tenfoot(discord, "restore", "copy.db"))[0] == 0
    await launch(discord)
    assert '"#2"' in (await mira.slash("roll", dice="d6")).text
    assert sql(discord, "PRAGMA integrity_check") == [("ok",)]


async def test_another_files_log_is_never_replayed_into_a_backup(discord, mira, path):
    await discord.kill()
    path.unlink()
    shutil.copy(discord.folder / "copy.db", path)
    status, said = await tenfoot(discord, "run")
    assert (status, "tenfoot restore" in said) == (1, True)
    assert (await tenfoot(discord, "restore", "copy.db"))[0] == 0
    await launch(discord)
    assert len(await log_of(mira)) == 1


async def test_restore(discord, mira, path):
    status, said = await tenfoot(discord, "restore", "copy.db")
    assert (status, "Stop the bot" in said) == (1, True)
    assert '"#22"' in (await mira.slash("roll", dice="d6")).text
    await discord.kill()
    owner = (4321, 4322) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(path, *owner)
    (discord.folder / "cut.db").write_bytes((discord.folder / "copy.db").read_bytes()[:20_000])
    for bad in ("cut.db", "bot.log", "none.db"):
        assert (await tenfoot(discord, "restore", bad))[0] == 1
    assert not list(discord.folder.glob("*.before-*"))

    status, said = await tenfoot(discord, "restore", "copy.db")
    found = path.stat()
    assert (status, (found.st_uid, found.st_gid), stat.S_IMODE(found.st_mode)) == (0, owner, 0o600)
    await launch(discord)
    assert len(await log_of(mira)) == 1
    await discord.kill()
    (kept,) = discord.folder.glob("*.before-????????-??????")
    await launch(discord, kept.name)
    assert (kept.name in said, len(await log_of(mira))) == (True, 22)


async def test_no_erased_id_stays_in_the_raw_file(discord, mira):
    generator = random.Random(1)
    people = [Member(discord, generator.randrange(10**17, 10**18)) for _ in range(200)]
    for _ in range(40):
        await asyncio.gather(*(who.slash("roll", dice="d6") for who in generator.sample(people, 90)))
    for who in people[:100]:
        assert "is erased" in (await who.click((await who.slash("privacy delete")).message, "Erase")).text
    raw = b"".join(each.read_bytes() for each in discord.folder.glob("tenfoot.db*"))
    assert [who.id.to_bytes(8) in raw for who in people] == [False] * 100 + [True] * 100


async def test_a_plain_copy_of_a_stopped_database_is_refused_under_a_running_bot(discord, mira, path):
    await stop(discord)
    shutil.copy(path, discord.folder / "plain.db")
    await launch(discord)
    await mira.slash("roll", dice="d6")
    shutil.copyfile(discord.folder / "plain.db", path)
    assert "not the file" in (await mira.slash("roll", dice="d6")).text
    await discord.kill()
    assert (await tenfoot(discord, "run"))[0] == 1
    assert (await tenfoot(discord, "restore", "plain.db"))[0] == 0
    await launch(discord)
    assert (len(await log_of(mira)), sql(discord, "PRAGMA integrity_check")) == (21, [("ok",)])
