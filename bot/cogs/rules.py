"""House rules."""

import asyncio

from discord.ext.commands import GroupCog

from bot.cards import entries, notes
from bot.cards import games as cards
from bot.cards.card import File
from bot.desk.declaring import button, command
from bot.desk.delivery import Reply
from bot.desk.turn import Turn
from bot.play import house
from bot.play import options as o
from config import files
from config.house import setting_named
from config.plans import Plan, plan_import

_IMPORT_SECONDS = 15


class Rules(GroupCog, group_name="rules", group_description="This game's house rules and tables"):
    @command("See the house rules in force", private=True)
    async def show(self, turn: Turn, options: o.ShowRules) -> Reply:
        setting = setting_named(options.setting) if options.setting else None
        return Reply(private=cards.rules(await turn.look(house.in_force), setting))

    @command("Referee: change one house rule")
    async def set(self, turn: Turn, options: o.SetRule) -> Reply:
        return Reply(entries.announce(await turn.play(house.set_rule, options)))

    @command("Referee: load house rules or a table from a file. It shows the changes first", private=True)
    async def import_(self, turn: Turn, options: o.Import) -> Reply:
        now = await turn.look(house.about_to_change)
        plan = await turn.services.workers.sums.run(_IMPORT_SECONDS, plan_import, now.own, *options.file)
        return await _preview(turn, now, plan)

    @command("Get the house rules as a file to edit", private=True)
    async def export(self, turn: Turn) -> Reply:
        text = await asyncio.to_thread(files.export, (await turn.look(house.in_force)).own)
        card = notes.done(
            "📜 House rules", "Edit the file in any text editor, then give it to `/rules import`."
        )
        card.file = File("house-rules.yaml", text.encode())
        return Reply(private=card)

    @command("Referee: put one house rule back, drop a table, or reset everything")
    async def reset(self, turn: Turn, options: o.ResetRules) -> Reply:
        if options.setting:
            return Reply(entries.announce(await turn.play(house.reset_one, options.setting)))
        now = await turn.look(house.about_to_change)
        return await _preview(turn, now, await asyncio.to_thread(house.plan_reset, now))

    @button
    async def adopt(self, turn: Turn, game: int, base: str, digest: str, replacing: int) -> Reply:
        notice = await turn.play(house.confirm, game, base, digest, bool(replacing))
        return Reply(entries.announce(notice), update=notes.done("Done"))


async def _preview(turn: Turn, now: house.InForce, plan: Plan) -> Reply:
    game, digest = await turn.play(house.hold, plan.upload)
    return Reply(private=cards.preview(plan, game, now.digest, digest))
