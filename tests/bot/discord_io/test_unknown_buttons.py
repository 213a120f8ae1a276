"""A button of ours that no handler knows gets one private answer, with the present card if there is one."""

from tests.table import labels, refusal, text


async def test_it_brings_up_the_card_of_the_scene_that_it_names(table):
    await table.post("trap set", name="Iron chest", trap_level=7, notes="A needle")
    result = await table.forge(table.mira, f"traps:gone:{table.game}:1:x")
    assert result.response.ephemeral
    assert "Iron chest" in text(result)
    assert "needle" not in text(result)
    assert labels(result) == ["Search", "Disarm", "Go ahead", "Referee"]
    assert len(await table.log()) == 1


async def test_a_known_name_with_other_arguments_does_too(table):
    await table.post("trap set", name="Iron chest")
    assert "Iron chest" in text(await table.forge(table.mira, f"search:{table.game}:1:extra"))


async def test_with_no_scene_to_show_it_says_to_run_the_command_again(table):
    await table.do(table.mira, "roll", dice="d6")
    for rest in (table.game, f"{table.game}:1", f"{table.game}:99", f"{table.game + 1}:1", f"{'9' * 19}:1"):
        assert "Run the command again" in refusal(await table.forge(table.mira, f"gone:{rest}"))


async def test_it_shows_a_player_nothing_from_the_referees_own_channel(table):
    await table.start()
    den = await table.den()
    await table.post("trap set", name="Cursed idol", at=den)
    ((number,),) = table.sql("SELECT number FROM scenes")
    assert "idol" not in refusal(await table.forge(table.mira, f"gone:{table.game}:{number}"))
