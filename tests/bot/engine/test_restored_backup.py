"""After a backup is restored, numbers are used again."""

import pytest

from bot.store.copies import back_up
from tests.table import refusal, text


@pytest.fixture
async def cards(table, tmp_path):
    """A chest from before the backup, and a bread bin that the restore has lost."""
    await table.start()
    chest = await table.post("trap set", name="Chest", decoy=True)
    back_up(table.database, tmp_path / "backup.db")
    bin_ = await table.post("trap set", name="Bread bin", decoy=True)
    private = [await table.press(table.ref, bin_, "Referee"), await table.press(table.mira, bin_, "Disarm")]
    table.restore(tmp_path / "backup.db")
    await table.env.advance_time(5)
    return chest, bin_, *private


async def test_a_card_from_after_the_backup_is_refused(table, cards):
    _, bin_, panel, risk = cards
    assert "restored a backup" in refusal(await table.press(table.mira, bin_, "Go ahead"))
    await table.post("trap set", name="Cursed idol", chance=6)
    for who, card, label in (
        (table.mira, bin_, "Go ahead"),
        (table.ref, panel, "Remove"),
        (table.mira, risk, "Roll"),
    ):
        assert "restored a backup" in refusal(await table.press(who, card, label))


async def test_cards_from_before_the_backup_and_since_the_restore_work(table, cards):
    idol = await table.post("trap set", name="Cursed idol", chance=6)
    assert "Nothing happens" in text(await table.press(table.mira, cards[0], "Go ahead"))
    assert "Trap triggered" in text(await table.press(table.mira, idol, "Go ahead"))


async def test_a_mistyped_form_from_after_the_backup_is_still_answered(table, tmp_path):
    await table.start()
    back_up(table.database, tmp_path / "backup.db")
    panel = await table.press(table.ref, await table.post("reaction"), "Referee")
    form = await table.press(table.ref, panel, "Morale")
    table.restore(tmp_path / "backup.db")
    assert "whole number" in refusal(await table.fill(table.ref, form, morale="x"))
