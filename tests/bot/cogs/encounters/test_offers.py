import pytest

from tests.dice import rolls
from tests.table import labels, refusal, text


async def offer(table, who, card, kind, *faces, **more):
    return await table.fill(who, await table.press(who, card, "Offer"), *faces, offer=[kind], **more)


async def test_terms_rule_at_once_and_the_card_tells_what_was_learned(table):
    await table.start()
    card = await table.post("reaction", rolls(reaction=2), creature="Goblins", wants="food", scorns="coin")
    assert labels(card) == ["Befriend", "Provoke", "Offer", "Referee"]
    fed = text(await offer(table, table.mira, card, "food", rolls(check=5, save=17), says="Cheese?"))
    assert "Mira offers food" in fed
    assert "Cheese?" in fed
    assert "They are hungry: −2 to their save" in fed
    assert "− 2 (offer) = **15**" in fed
    assert "from 2 to 3" in fed
    assert "one try" in refusal(await table.press(table.mira, card, "Offer"))
    again = text(await offer(table, table.brand, card, "food", rolls(check=5, save=16)))
    assert "heard that offer before" in again
    assert "(offer)" not in again
    assert "+2 to their save" in text(
        await table.do(table.tam, "influence", rolls(check=5, save=14), aim="befriend", offer="coin")
    )
    assert "Offered food (wanted), coin (scorned)" in text(await table.do(table.tam, "encounter show"))
    assert "aim:befriend" in refusal(await table.do(table.ref, "influence", aim="provoke", offer="news"))
    assert table.pinged() == []


async def test_with_no_sheet_one_form_asks_for_everything(table):
    card = await table.post("reaction", rolls(reaction=2), wants="help")
    told = await offer(table, table.mira, card, "help", rolls(check=5, save=5), charisma="12", keep=True)
    assert "They need help" in text(told)


@pytest.mark.parametrize(
    ("button", "faces", "said"),
    [
        ("Wanted: −2", rolls(check=5, save=17), "from 2 to 3"),
        ("Neither: 0", rolls(check=5, save=16), "The mood holds"),
        ("Scorned: +2", rolls(check=5, save=14), "+ 2 (offer) = **16**"),
        ("Accept", rolls(), "The offer is accepted. The mood improves from 2 to 3"),
        ("Refuse", rolls(), "The offer is refused. The mood holds"),
    ],
)
async def test_with_no_terms_it_waits_for_one_press(table, button, faces, said):
    await table.start()
    card = await table.post("reaction", rolls(reaction=2), creature="Goblins")
    waiting = await offer(table, table.mira, card, "coin")
    assert "waits for the referee" in text(waiting)
    assert table.pinged() == [table.ref.id]
    assert (await table.log())[-1]["dice"] == []
    assert "one try" in refusal(await table.press(table.mira, card, "Befriend"))
    assert "referee" in refusal(await table.press(table.mira, waiting, "Accept"))
    await table.restart()
    old_button = waiting.response.components[0]["components"][0]["custom_id"]
    (ruled,) = (await table.press(table.ref, waiting, button, faces)).followups
    assert said in text(ruled)
    assert "Mira offers coin" in text(ruled)
    assert not ruled.ephemeral
    assert table.pinged()[-1] == table.mira.id
    assert "waits" not in text(waiting)
    assert "Accept" not in labels(waiting)
    assert "ruled on already" in refusal(await table.forge(table.ref, old_button))
    assert len((await table.log())[-1]["dice"]) == len(faces)

    await table.press(table.ref, await table.press(table.ref, card, "Referee"), "Undo influence")
    assert "waits" in text(await offer(table, table.mira, card, "coin"))


async def test_a_waiting_offer_is_ruled_on_from_the_preparation_channel(table):
    await table.start()
    den, card = await table.den(), await table.post("reaction", rolls(reaction=2), creature="Goblins")
    await offer(table, table.mira, card, "news")
    panel = await table.press(table.ref, await table.do(table.ref, "catchup", at=den), "Rule on Goblins")
    await table.press(table.ref, panel, "Accept")
    assert "The offer is accepted" in text(table.latest())
    assert "Waiting" not in text(await table.do(table.ref, "catchup"))


async def test_the_best_mood_and_the_mindless(table):
    await table.start()
    priest = await table.post("reaction", rolls(reaction=4), best="trusting")
    assert "from 4 to 5, but is still trusting. That is as far" in text(
        await table.press(table.mira, priest, "Befriend", rolls(check=1, save=1))
    )
    skeletons = await table.post("reaction", mood=1, mindless=True)
    tried = text(await table.press(table.mira, skeletons, "Befriend", rolls(check=1)))
    assert "no mind there" in tried
    assert "The mood holds" in tried
    await offer(table, table.mira, await table.post("reaction", mindless=True, wants="food"), "food")
    assert "wanted" not in text(await table.do(table.mira, "encounter show")) + str(
        await table.log(table.mira)
    )


async def test_odds_never_use_the_terms(table):
    await table.start()
    found = []
    for terms in ({}, {"mindless": True}, {"best": "suspicious", "wants": "food"}):
        await table.post("reaction", mood=3, **terms)
        found += [
            text(await table.do(who, "odds influence", aim="befriend", charisma=9)).split("\n")[1:]
            for who in (table.ref, table.mira)
        ]
    assert all(each == found[0] for each in found)


async def test_in_a_secret_encounter_no_offer_is_seen_to_wait(table):
    await table.start()
    seen = []
    for terms in ({"mindless": True}, {"wants": "food"}, {}):
        card = await table.post("reaction", mood=3, secret=True, **terms)
        tried = await offer(table, table.mira, card, "food", rolls(check=5))
        seen.append((text(tried).splitlines()[:-1], labels(tried)))
    assert seen[1:] == [seen[0]] * 2
    assert table.pinged() == []
    ruled = await table.press(
        table.ref, await table.press(table.ref, card, "Referee"), "Wanted: −2", rolls(save=17)
    )
    (told,) = ruled.followups
    assert told.ephemeral
    assert "Accept" not in labels(ruled)
    assert "1d20 (**5**)" in text(told)
    assert "from 3 to 4" in text(told)
    assert text(await table.do(table.mira, "log show")).splitlines()[-2].endswith("a secret ruling · Ref")


@pytest.mark.parametrize(
    ("button", "said"),
    [
        ("Accept", "The referee accepted it"),
        ("Undo influence", "undid it"),
        ("End encounter", "ended before"),
    ],
)
async def test_an_offers_card_stops_waiting_when_the_panel_settles_it(table, button, said):
    await table.start()
    den, card = await table.den(), await table.post("reaction", rolls(reaction=2), creature="Goblins")
    waiting, other = await offer(table, table.mira, card, "coin"), await offer(table, table.tam, card, "food")
    await table.restart()
    panel = await table.press(table.ref, await table.do(table.ref, "encounter show", at=den), "Referee")
    await table.press(table.ref, panel, button)
    settled = other if button == "Undo influence" else waiting
    assert said in text(settled)
    assert "Accept" not in labels(settled)


async def test_a_secret_offer_that_was_accepted_is_not_revealed_as_a_failure(table):
    await table.start()
    card = await table.post("reaction", rolls(reaction=2), creature="Goblins", secret=True)
    await offer(table, table.mira, card, "coin", rolls(check=16))
    panel = await table.press(table.ref, card, "Referee")
    await table.press(table.ref, panel, "Accept")
    await table.press(table.ref, panel, "Reveal")
    assert "The referee accepted it" in text(table.latest())
    assert "failed by" not in text(table.latest()) + text(await table.do(table.mira, "log show"))


async def test_a_referee_who_rules_from_another_channel_sees_the_result(table):
    await table.start()
    den = await table.den()
    await table.post("reaction", creature="Goblins", mood=2)
    await table.do(table.mira, "influence", aim="befriend", offer="food")
    waiting = await table.do(table.ref, "catchup", at=den)
    panel = await table.press(table.ref, waiting, next(each for each in labels(waiting) if "Rule" in each))
    (copy,) = (await table.press(table.ref, panel, "Accept")).followups
    assert copy.ephemeral
    assert "The mood improves from 2 to 3" in text(copy)
