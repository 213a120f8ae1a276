"""Which scene a command means, and where its rulings go."""

import pytest

from tests.dice import rolls
from tests.table import answer, asked, refusal, text

ANOTHER = "Another trap, with no card"


async def meet(table, *names):
    await table.start()
    return [await table.post("reaction", 3, creature=name) for name in names]


async def sway(table, **options):
    return await table.do(table.mira, "influence", aim="befriend", **options)


@pytest.mark.parametrize("how", ["show", "reopen", "a try"])
async def test_the_current_scene_is_the_one_whose_card_was_posted_last(table, how):
    goblins, _ = await meet(table, "Goblins", "Ogre")
    if how == "show":
        await table.do(table.ref, "encounter show", encounter="Goblins")
    elif how == "reopen":
        for button in ("end", "reopen"):
            await table.forge(table.ref, f"{button}:{table.game}:5")
    else:
        await table.press(table.brand, goblins, "Provoke")
    await table.restart()
    assert "Goblins" in text(await table.do(table.mira, "odds influence", aim="befriend"))
    assert "Goblins:" in text(await sway(table))


async def test_when_the_current_scene_is_over_it_asks(table):
    await meet(table, "Goblins", "Ogre")
    await table.forge(table.ref, f"end:{table.game}:6")
    question = await sway(table)
    assert asked(question) == ["Goblins (#5)"]
    assert "`Ogre` (\\#6) is over" in text(question)
    await table.forge(table.ref, f"end:{table.game}:5")
    assert "is over" in refusal(await table.press(table.mira, question, "Goblins (#5)"))
    assert "is over" in refusal(await sway(table))


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("gob", ["Goblin archers (#7)", "Goblin scouts (#6)"]),
        ("the rat", ["Rat (#5)"]),
        ("Goblin scuots", ["Goblin archers (#7)", "Goblin scouts (#6)"]),
        ("ogre", ["Ogre (#9)", "Ogre (#8)"]),
        ("#5 scouts", ["Goblin scouts (#6)", "Rat (#5)"]),
        ("Wolf (#5)", ["Rat (#5)"]),
    ],
)
async def test_a_name_that_is_near_or_shared_is_asked_about(table, typed, offered):
    await meet(table, "Rat", "Goblin scouts", "Goblin archers", "Ogre", "Ogre")
    question = await sway(table, encounter=typed, says="Cheese?")
    assert asked(question) == offered
    assert len(await table.log()) == 9
    await table.restart()
    await answer(table, table.mira, question, offered[-1])
    entry = (await table.log())[-1]
    assert f"{entry['scene_name']} (#{entry['scene']})" == offered[-1]
    assert entry["inputs"]["says"] == "Cheese?"


async def test_a_name_that_is_nothing_like_one_is_refused(table):
    await meet(table, "Rat")
    assert "no encounter called `Pirates`" in refusal(await sway(table, encounter="Pirates"))
    assert "Rat:" in text(await sway(table, encounter="#5 rat"))


async def test_looking_in_the_preparation_channel_takes_nothing_from_the_players(table):
    await table.start()
    den = await table.den()
    await table.post("trap set", name="Chest", trap_level=9)
    looked = await table.do(table.ref, "trap show", at=den)
    assert "Chest" in text(await table.do(table.mira, "trap list"))
    panel = await table.press(table.ref, looked, "Referee")
    assert (await table.press(table.ref, panel, "Reveal")).followups == []
    assert "Chest is revealed" in text(table.latest())
    assert f"<#{table.channel.id}>" in text(panel)
    assert (await table.log(table.mira))[-1]["kind"] == "reveal"
    assert "Still armed" in text(await table.do(table.mira, "disarm", 3, 3, trap="Chest"))


async def test_a_ruling_goes_where_a_player_last_acted_else_where_it_was_last_shown(table):
    await table.start()
    den, thread = await table.den(), table.thread()
    panel = await table.press(table.ref, await table.post("reaction", 1, creature="Lich", at=den), "Referee")
    assert (await table.press(table.ref, panel, "Better")).followups, "only the referee has seen it"
    card = await table.do(table.ref, "encounter show", encounter="Lich")
    await table.do(table.ref, "encounter show", at=thread)
    await table.press(table.ref, panel, "Better")
    assert "at 3" in text(table.latest(thread))
    await table.press(table.mira, card, "Befriend", 15)
    await table.do(table.ref, "encounter show", at=thread)
    await table.press(table.ref, panel, "Better")
    assert "at 4" in text(table.latest())


async def test_a_ruling_that_cannot_be_sent_to_the_players_is_not_lost(table):
    await meet(table, "Ogre")
    panel = await table.press(
        table.ref, await table.do(table.ref, "encounter show", at=await table.den()), "Referee"
    )
    table.env.inject_error("POST", "/channels/*/messages", status=403)
    assert "not posted" in text((await table.press(table.ref, panel, "Better")).followups[0])
    assert "at 4" in text((await table.do(table.ref, "roll", dice="d6")).followups[0])


async def test_a_bare_disarm_means_the_trap_whose_card_is_here(table):
    await table.start()
    await table.post("trap set", name="Chest", trap_level=9)
    assert "Chest" in text(await table.do(table.mira, "odds disarm"))
    assert "Chest\n😶 Nothing happens" in text(await table.do(table.mira, "disarm", 3, 3))
    assert "level 1 (assumed)" in text(await table.do(table.brand, "disarm", trap="Poison needle"))


@pytest.mark.parametrize(
    "options",
    [
        {"trap": "the iron chest", "trap_level": 2},
        {"trap_level": 2},
        {"trap": "iorn chset"},
        {"trap": "#5 pit"},
    ],
)
async def test_disarm_asks_rather_than_roll_against_a_trap_that_nobody_set(table, options):
    await table.start()
    await table.post("trap set", name="Iron chest", trap_level=9)
    set_one, another = [await table.do(table.mira, "disarm", **options) for _ in range(2)]
    assert asked(set_one) == ["Iron chest (#5)", ANOTHER]
    assert "Nothing happens" in text(await answer(table, table.mira, set_one, "Iron chest (#5)", 3, 3))
    assert "Trap removed" in text(await answer(table, table.mira, another, ANOTHER, 3, 3))


async def test_every_open_trap_is_compared(table):
    await table.start()
    for name in ("Iron chest", *(f"Pit {number}" for number in range(30))):
        await table.post("trap set", name=name)
    assert asked(await table.do(table.mira, "disarm", trap="Iron chst")) == ["Iron chest (#5)", ANOTHER]
    assert len(asked(await table.do(table.mira, "disarm", trap="pit"))) == 25


async def test_a_bare_disarm_asks_once_after_a_trap_is_over(table):
    await table.start()
    await table.post("trap set", name="Chest")
    await table.do(table.mira, "disarm", 6, 6)
    question = await table.do(table.brand, "disarm")
    assert "has been removed" in text(question)
    assert asked(question) == [ANOTHER]
    await answer(table, table.brand, question, ANOTHER)
    assert "assumed" in text(await table.do(table.brand, "disarm"))


async def test_what_was_only_prepared_is_never_shown_to_the_players_unasked(table):
    await table.start()
    den = await table.den()
    await table.post("reaction", creature="Vampire", at=den)
    for command, options in (("encounter show", {}), ("influence", {"aim": "befriend", "character": "Mira"})):
        assert asked(await table.do(table.ref, command, **options)) == ["Vampire (#6)"]
    assert "Vampire" not in refusal(await table.do(table.mira, "encounter show"))


async def test_a_roll_for_a_player_from_the_preparation_channel_goes_to_the_players(table):
    await meet(table, "Goblins")
    options = {"aim": "befriend", "character": "Brand", "encounter": "Goblins", "at": await table.den()}
    copy = await table.do(table.ref, "influence", rolls(charisma_check=1, their_save=15), **options)
    assert copy.response.ephemeral
    assert f"<#{table.channel.id}>" in text(copy)
    assert "from 3 to 4" in text(table.latest())
    assert (await table.log(table.brand))[-1]["who"] == "Brand"


async def test_a_described_trap_is_asked_about_while_any_card_here_is_in_play(table):
    await table.start()
    for name in ("Chest", "Door"):
        await table.post("trap set", name=name)
    await table.forge(table.ref, f"remove:{table.game}:6")
    for at in (table.channel, table.thread()):
        assert asked(await table.do(table.mira, "disarm", trap_level=2, at=at)) == ["Chest (#5)", ANOTHER]


async def test_the_name_of_a_scene_that_is_over_offers_one_like_it(table):
    await meet(table, "Ogres", "Ogre")
    await table.forge(table.ref, f"end:{table.game}:6")
    assert asked(await sway(table, encounter="ogre")) == ["Ogres (#5)", "Ogre (#6, over)"]
    assert "is over" in text(await table.post("encounter show", encounter="ogre"))
