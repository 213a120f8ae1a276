import time
from dataclasses import replace
from unittest.mock import patch

import pytest

from tests.table import refusal, text

UPLOADS = [("key import", ("a.md", b"## 1. Quagga hall")), ("rules import", ("a.csv", b"1,Quagga"))]
each_kind = pytest.mark.parametrize(("command", "file"), UPLOADS, ids=["key", "rules"])


@each_kind
async def test_a_cancelled_upload_is_gone(table, command, file):
    await table.start()
    await table.press(table.ref, await table.do(table.ref, command, file=file), "Cancel")
    assert "Quagga" not in str(table.dump())


@each_kind
async def test_an_unconfirmed_upload_is_exported_and_erased(table, command, file):
    await table.start()
    await table.do(table.ref, command, file=file)
    assert b"unconfirmed_upload" in (await table.file(await table.do(table.ref, "privacy export")))[1]
    await table.erase(table.ref)
    assert "Quagga" not in str(table.dump())


@each_kind
async def test_an_unconfirmed_upload_is_gone_in_an_hour(table, command, file):
    await table.start()
    preview = await table.do(table.ref, command, file=file)
    housekeeping = table.env.bot.get_cog("Housekeeping")
    await housekeeping._round()
    assert "Quagga" in str(table.dump())
    with patch("time.time", return_value=time.time() + 3_601):
        assert "waited too long" in refusal(await table.press(table.ref, preview, "Import"))
        await housekeeping._round()
    assert "Quagga" not in str(table.dump())


async def test_one_persons_uploads_have_a_limit_across_games(table):
    bot, ref, key = table.env.bot, table.ref, b"## 1. Hall\n" + b"Dust and more dust.\n" * 100
    bot.services = replace(bot.services, upload_limit=len(key) * 5 // 2)
    first, second, third = (table.thread(private=True) for _ in range(3))
    for thread in (first, second):
        await table.do(ref, "game start", at=thread)
        await table.press(ref, await table.do(ref, "key import", at=thread, file=("a.md", key)), "Import")
    await table.do(ref, "game start", at=third)
    assert "the limit" in refusal(await table.do(ref, "key import", at=third, file=("a.md", key)))
    assert "the limit" in refusal(
        await table.do(ref, "rules import", at=third, file=("a.md", b"- a b c\n" * 200))
    )

    await table.do(ref, "game referee", at=third, user=table.mira)
    assert "1 room" in text(await table.do(table.mira, "key import", at=third, file=("a.md", key)))
    await table.press(ref, await table.do(ref, "key delete", at=first), "Delete")
    assert "1 room" in text(await table.do(ref, "key import", at=third, file=("a.md", key)))


@pytest.mark.parametrize("command", ["key import", "rules import"])
@pytest.mark.parametrize("start", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"\xff\xd8\xff\xe0\0\x10JFIF"])
async def test_a_picture_is_refused_whatever_it_is_called(table, command, start):
    await table.start()
    assert "not text" in refusal(await table.do(table.ref, command, file=("map.md", start + b"\n1. Hall\n")))
