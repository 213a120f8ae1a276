import re

import pytest

from config.defaults import shipped
from tests.dice import rolls
from tests.table import refusal, text


async def test_a_reaction_never_borrows_the_referees_sheet(table):
    await table.do(table.ref, "character set", charisma=18)
    assert "2d6 (3, 4) = **7**" in text(
        await table.do(table.ref, "reaction", rolls(reaction=(3, 4)), table="bx")
    )


async def test_reaction_cards(table):
    shown = text(
        await table.do(
            table.ref, "reaction", rolls(reaction=(3, 4)), creature="Orcs", table="BX", charisma=18, hd="4+1*"
        )
    )
    assert "Orcs: Open to a deal" in shown
    assert "+ 2 (Charisma 18) = **9**" in shown
    assert "Saves on 14" in shown
    assert "takes no Charisma" in text(await table.do(table.ref, "reaction", rolls(reaction=6), charisma=18))
    assert "Suspicious ♣" in text(await table.do(table.ref, "reaction", rolls(reaction=3), table="suit-die"))
    assert "with no roll" in text(await table.do(table.ref, "reaction", mood=1))
    shown = text(
        await table.do(
            table.ref, "reaction", rolls(reaction=4, surprise=(1, 5), distance=3), place="outdoors"
        )
    )
    assert "The party is surprised" in shown
    assert "30 yards" in shown
    logged = [(entry["total"], entry["outcome"], len(entry["dice"])) for entry in await table.log()]
    assert logged == [
        (9, "open-to-a-deal", 2),
        (6, "friendly", 1),
        (2, "suspicious", 1),
        (1, "hostile", 0),
        (4, "trusting", 4),
    ]


async def test_the_picker_shows_each_tables_bands(table):
    offers = {
        each["value"]: each["name"]
        for each in await table.ref.autocomplete(table.channel, "reaction", "table", "")
    }
    assert len(offers) == 15
    assert offers["moldvay"].startswith("moldvay (as quoted, not the book's): 2 immediate attack, 3–7 unfav")
    assert list(offers)[-2:] == ["odnd", "moldvay"]
    for typed, found in (("mold", ["bx", "moldvay"]), ("od&d", ["odnd-1974", "odnd"])):
        offered = await table.ref.autocomplete(table.channel, "reaction", "table", typed)
        assert [each["value"] for each in offered] == found
    assert all(len(name) <= 100 for name in offers.values())


async def test_befriend_asks_for_charisma_and_outlives_a_restart(table):
    card = await table.post("reaction", rolls(reaction=2), creature="Goblins")
    await table.restart()
    shown = await table.press(table.mira, card, "Befriend")
    await table.restart()
    assert "3 to 18" in refusal(await table.fill(table.mira, shown, charisma="high"))
    shown = await table.press(table.mira, card, "Befriend")
    result = await table.fill(table.mira, shown, rolls(check=10, save=12), charisma=" １２ ", says="Cheese?")
    assert "still suspicious" in text(result)
    assert "Cheese?" in text(result)
    assert "passed by 2" in text(result)
    assert "failed by 4" in text(result)
    assert "from 2 to 3" in text(result)

    again = await table.press(table.mira, card, "Provoke")
    assert again.response.ephemeral
    assert "one try" in text(again)
    assert "As it is now: 😠 **Goblins** · Suspicious" in text(again)
    # The old card acts on the mood as it is now.
    result = await table.fill(
        table.brand, await table.press(table.brand, card, "Provoke"), rolls(check=20), charisma="9"
    )
    assert "from 3 to 4" in text(result)
    assert [entry["total"] for entry in await table.log()] == [2, 3, 4]


async def test_only_the_referee_gives_a_modifier_and_has_no_limit(table):
    await table.post("reaction", rolls(reaction=3))
    assert "referee" in refusal(
        await table.do(table.mira, "influence", aim="befriend", charisma=9, modifier=5)
    )
    assert "charisma:12" in refusal(await table.do(table.mira, "influence", aim="befriend"))
    for _ in range(2):
        assert "passed, just" in text(
            await table.do(
                table.ref, "influence", rolls(check=14, save=20), aim="befriend", charisma=9, modifier=5
            )
        )


async def open_panel(table, card):
    """Return the panel, and a function that presses one of its buttons and returns the public card's text."""
    panel = (await table.press(table.ref, card, "Referee")).response
    assert panel.ephemeral

    async def rule(label, *faces, **answers):
        result = await table.press(table.ref, panel, label, *() if answers else faces)
        result = await table.fill(table.ref, result, *faces, **answers) if answers else result
        (public,) = result.followups
        assert not public.ephemeral
        return text(public)

    return panel, rule


async def test_the_referee_sets_the_mood_and_gives_tries_back(table):
    card = await table.post("reaction", rolls(reaction=3), creature="Goblins")
    assert "referee" in refusal(await table.press(table.mira, card, "Referee"))
    panel, rule = await open_panel(table, card)
    assert "A ruling by Ref" in await rule("Better")
    assert "at 3" in await rule("Worse")
    assert "Trusting" in await rule("Set mood", mood="5")
    assert "1 to 6" in refusal(
        await table.fill(table.ref, await table.press(table.ref, panel, "Set mood"), mood="9")
    )
    assert "+2" in await rule("Save bonus", save_bonus="+2")
    assert "saved, just" in text(
        await table.do(table.mira, "influence", rolls(check=1, save=14), aim="provoke", charisma=9)
    )

    await table.press(table.ref, panel, "Refresh")
    assert "mira may try Befriend or Provoke on Goblins again" in text(
        (await table.ref.select(panel, ["6"])).followups[0]
    )
    assert "from 5 to 3" in text(
        await table.do(table.mira, "influence", rolls(check=1, save=1), aim="provoke", charisma=9)
    )
    await table.press(table.ref, panel, "Refresh")
    assert "at 5" in await rule("Undo influence")
    assert "mood holds" in text(
        await table.do(table.mira, "influence", rolls(check=12), aim="provoke", charisma=9)
    )


async def test_the_referee_checks_morale_ends_and_reopens(table):
    card = await table.post("reaction", rolls(reaction=3), creature="Goblins")
    _, rule = await open_panel(table, card)
    assert "morale holds" in await rule("Morale", rolls(morale=(3, 4)), morale="7")
    assert "morale holds" in await rule("Morale", rolls(morale=(1, 1)))
    assert "no need to check again" in await rule("Morale")
    assert "is over" in await rule("End encounter")
    assert "is over" in refusal(await table.press(table.brand, card, "Befriend"))
    assert "resumes" in await rule("Reopen")
    assert (await table.press(table.brand, card, "Befriend")).modal


@pytest.mark.parametrize("numbers", [{"hd": "9"}, {"save": 12}, {"morale": 11}, {"save_bonus": -7}])
async def test_a_referees_numbers_stay_private_on_an_open_reaction(table, numbers):
    await table.start()
    private = await table.do(table.ref, "reaction", rolls(reaction=3), creature="Ogre", **numbers)
    card, mira = table.latest(), table.mira
    assert private.response.ephemeral
    assert "Saves on" in text(private)
    assert not card.message.interaction_metadata
    assert "Suspicious" in text(card)
    seen = [text(card), text(await table.forge(mira, f"entry:{table.game}", pick=5))]
    for format_ in ("jsonl", "csv", "markdown"):
        seen.append(
            (await table.file(await table.do(mira, "log export", format=format_, first=5)))[1].decode()
        )
    assert not any(word in each.lower() for each in seen for word in ("save", "morale", " hd"))
    assert (await table.log())[-1]["save"] == numbers.get("save", 12 if "hd" in numbers else 16)


async def test_odds_use_a_given_save_only_once_a_roll_has_shown_it(table):
    await table.start()
    card = await table.post("reaction", rolls(reaction=3), save=2)
    assert "check alone" in text(await table.do(table.brand, "odds influence", aim="befriend"))
    assert "vs 2+" in text(await table.press(table.mira, card, "Befriend", rolls(check=1, save=5)))
    assert "Saves on 2" in text(await table.do(table.brand, "odds influence", aim="befriend"))


async def test_undo_on_an_old_panel_leaves_a_newer_try_alone(table):
    await table.start()
    card = await table.post("reaction", rolls(reaction=2))
    await table.press(table.mira, card, "Befriend", rolls(check=1, save=15))
    panel = await table.press(table.ref, card, "Referee")
    await table.press(table.brand, card, "Befriend", rolls(check=1, save=15))
    assert (await table.press(table.ref, panel, "Undo influence")).followups == []
    assert "nothing was undone" in text(panel)
    assert "at 4" in text(panel)
    assert "#7 is undone" in text((await table.press(table.ref, panel, "Undo influence")).followups[0])


async def test_a_ruling_that_changes_nothing_is_not_posted(table):
    panel = await table.press(table.ref, await table.post("reaction", rolls(reaction=1)), "Referee")
    results = [await table.press(table.ref, panel, "Worse")]
    assert "as bad as it can be" in text(panel)
    for label, same in (("Set mood", {"mood": "1"}), ("Save bonus", {"save_bonus": "0"})):
        results.append(await table.fill(table.ref, await table.press(table.ref, panel, label), **same))
    assert [each.followups for each in results] == [[]] * 3
    assert len(await table.log()) == 1


async def test_set_mood_shows_the_range_and_every_band(table):
    panel = await table.press(table.ref, await table.post("reaction", table="adnd"), "Referee")
    (row,) = (await table.press(table.ref, panel, "Set mood")).modal["components"]
    hint = f"{row['description']} {row['component']['placeholder']}"
    assert row["label"] == "The mood, from 1 to 100"
    assert hint[:12] == "1–5 attack; "
    assert hint[-20:] == "96–100 very friendly"


async def test_a_mistyped_morale_score_is_corrected_in_private(table):
    panel = await table.press(table.ref, await table.post("reaction", morale=12), "Referee")
    form = await table.press(table.ref, panel, "Change morale score")
    assert (await table.fill(table.ref, form, morale="7")).followups == []
    assert "morale 7" in text(panel)
    assert set((await table.log(table.mira))[-1]) == {"number", "seal"}
    assert "against morale 7" in text(
        (await table.press(table.ref, panel, "Morale", rolls(morale=(4, 4)))).followups[0]
    )


async def test_surprise_and_distance_last_as_long_as_the_encounter(table):
    card = await table.post(
        "reaction", rolls(reaction=3, surprise=(1, 6), distance=(2, 3)), place="dungeon", secret=True
    )
    assert "feet" not in text(card) + text(await table.do(table.mira, "encounter show"))
    panel = await table.press(table.ref, card, "Referee")
    revealed = (await table.press(table.ref, panel, "Reveal")).followups[0]
    for shown in (panel, revealed, await table.do(table.mira, "encounter show")):
        assert "The party is surprised" in text(shown)
        assert "50 feet" in text(shown)


async def test_a_mood_reads_the_same_for_one_creature_or_many(table):
    assert "Ogre: Hostile, and attacking" in text(
        await table.post("reaction", rolls(reaction=(1, 1)), creature="Ogre", table="bx")
    )
    texts = [band.text for each in shipped().reactions.values() for band in each.bands]
    assert [each for each in texts if re.search(r"\b(it|its|they)\b", each, re.IGNORECASE)] == []
