from discord.ext.commands import Cog, GroupCog

from bot.cogs.dice import actions, cards, macros
from bot.cogs.dice.options import DeleteMacroOptions, RollOptions, SetMacroOptions
from bot.discord_io import Reply, Request, button, command
from bot.engine.features import PLAYING, Help


class Rolling(Cog):
    is_basic = True
    help_text = (
        Help(
            PLAYING,
            "Roll",
            "`/roll 2d6+1`, `/check` and `/save`. "
            "Add `secret` to a roll to seal it, or `blind` for only the referees to see it.",
        ),
        Help("Dice", "Sums", "`2d6+1`, `(1d8+4)*2`, `1d6 x 1,000 gp`, `1d8 slashing + 1d6 fire`"),
        Help("Dice", "Several at once", "`d20+2 to hit, 1d8+1 damage`. They are never added together."),
        Help("Dice", "Old dice", "`d%`, `d66`, `2-in-6`, `5+ on d6`, `4+1 HD`, `4dF`, `d{2,3,3,4,4,5}`"),
        Help("Dice", "Keep and drop", "`4d6k3`, `2d20kl1`, `4d6dl1`, `d20+2 adv`, `d20 dis`"),
        Help(
            "Dice",
            "More",
            "`3d6!` explodes, `4d6ro1` rerolls once, `4d6mi2` is 2 at least, `6d6cs>=5` counts, `6#3d6` "
            "repeats.",
        ),
        Help("Dice", "Tests and labels", "`d20+5 >= 15 pull the lever`. After `#`, anything is a label."),
    )

    @command("Roll any dice")
    async def roll(self, request: Request, options: RollOptions) -> Reply:
        is_hidden = await request.write(actions.roll, options)
        return Reply(private=cards.rolled_blind(options.dice) if is_hidden else None, shows_secret=True)

    @button("again")
    async def roll_again(self, request: Request, game: int, number: int) -> Reply:
        await request.write(actions.roll_again, game, number, request.pressed_card.secret)
        return Reply(shows_secret=True)


class Macros(GroupCog, group_name="macro", group_description="Rolls that you have saved under a name"):
    is_basic = True
    help_text = (
        Help(
            "Dice",
            "Saved rolls",
            "`/macro set` names a roll. Then `/roll sword` rolls it, and `sword +2` adjusts it.",
        ),
    )

    @command("Save a roll under a name, or change a saved one", private=True)
    async def set(self, request: Request, options: SetMacroOptions) -> Reply:
        return Reply(private=cards.saved(await request.write(macros.set_macro, options)))

    @command("List your saved rolls on this server", private=True)
    async def list(self, request: Request) -> Reply:
        return Reply(private=cards.macros(await request.read(macros.listed)))

    @command("Delete a saved roll", private=True)
    async def delete(self, request: Request, options: DeleteMacroOptions) -> Reply:
        return Reply(private=cards.deleted(await request.write(macros.delete, options)))
