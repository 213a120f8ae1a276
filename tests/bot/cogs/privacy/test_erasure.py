"""Erasure removes a person and their own words, and never changes what happened."""

import pytest

from tests.dice import rolls
from tests.table import filled_in, text

KEY = """## Wandering monsters
| d2 | Who |
|-|-|
| 1 | > A quagga brays. |
| 2 | 2 zebus: HD 1, ML 7 |

## 1. Hall
Title: Great hall
Hidden: A ruby
Door: Arch to 2, stuck
## 2. Den
3 rats: HD 1, mood 4
"""
FINDS, HITS, OPENS = 1, 1, 1


def what_happened(log):
    return [{name: value for name, value in entry.items() if name not in ("user", "who")} for entry in log]


async def test_what_a_player_found_is_still_found(table):
    await table.delve(KEY, roam=True)
    await table.tap(table.brand, "Search", rolls(search=FINDS))
    await table.tap(table.brand, "Arch")
    await table.tap(table.brand, "Force", rolls(force=OPENS))
    await table.tap(table.brand, "Arch")
    before = what_happened(await table.log())[4:]
    await table.erase(table.brand)
    assert what_happened(await table.log())[4:] == before
    shown = text(await table.do(table.mira, "log show"))
    assert "A ruby" in shown
    assert "Brand" not in shown


async def test_a_delves_record_loses_only_the_names_that_its_referee_typed(table):
    await table.delve(KEY)
    await table.do(table.ref, "room", room="2")
    await table.do(table.ref, "reaction", creature="Yeti", mood=6)
    await table.do(table.ref, "delve end")
    number = (await table.log())[-1]["number"]
    await table.erase(table.ref)
    record = text(await table.forge(table.mira, f"entry:{table.game}", pick=number))
    assert "Rooms: Great hall, Area 2" in record
    assert "Met: 3 rats: trusting\nThe creature: friendly" in record
    assert "Yeti" not in str(table.dump())


@pytest.mark.parametrize(("row", "words"), [(1, "quagga"), (2, "zebu")])
async def test_wandering_rows_go_with_whoever_uploaded_them(table, row, words):
    await table.delve(KEY, roam=True, every=1)
    await table.tap(table.mira, "Next turn", rolls(wandering=HITS, row=row))
    await table.do(table.ref, "delve end")
    await table.press(table.ref, await table.do(table.ref, "key delete"), "Delete")
    await table.erase(table.mira)
    assert words in str(await table.log())
    await table.erase(table.ref)
    assert words not in str(table.dump())
    assert "Sorry" not in text(await table.do(table.brand, "log show"))


async def test_a_tables_rows_stay_its_uploaders_when_another_referee_changes_the_rules(table):
    await table.start()
    ref, deputy, file = table.ref, table.join("deputy"), ("wanderers.md", b"- A quagga brays.")
    await table.do(ref, "game referee", user=deputy)
    await table.press(ref, await table.do(ref, "rules import", file=file), "Import")
    await table.do(deputy, "rules set", setting="tries", value="party")
    await table.do(deputy, "delve start", every=1, roam=True)
    await table.tap(table.mira, "Next turn", rolls(wandering=HITS, row=1))
    await table.erase(deputy)
    assert "quagga" in str(table.sql("SELECT event FROM entries"))
    await table.erase(ref)
    assert "quagga" not in str(table.sql("SELECT event FROM entries"))


async def test_each_referee_takes_only_the_fields_that_they_wrote_last(table):
    await table.start()
    ref, deputy, third = table.ref, table.join("deputy"), table.join("third")
    card = await table.post("reaction", creature="Yeti", notes="First", faction="Peak")
    for who, notes in ((third, "Second"), (deputy, "Latest")):
        await table.do(ref, "game referee", user=who)
        form = await table.press(who, await table.press(who, card, "Referee"), "Terms and notes")
        await table.fill(who, form, **filled_in(form) | {"notes": notes})
    for who in (ref, third):
        await table.erase(who)
    panel = text(await table.press(deputy, card, "Referee"))
    assert "**Notes:** Latest" in panel
    assert "Peak" in panel
    assert "Yeti" not in panel
    await table.do(deputy, "game referee", user=table.tam)
    await table.erase(deputy)
    assert "Latest" not in str(table.dump())


async def test_a_roll_that_the_referee_made_for_somebody_keeps_their_name(table):
    await table.start()
    await table.do(table.ref, "check", ability="charisma", character="Mira")
    await table.erase(table.ref)
    assert (await table.log(table.mira))[-1]["who"] == "Mira"
    await table.erase(table.mira)
    assert "Mira" not in str(table.dump())
