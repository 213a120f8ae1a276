from discord.ext.commands import GroupCog

from bot.cogs.factions import actions, cards, history
from bot.cogs.factions.options import FactionOptions, SetFactionOptions
from bot.discord_io import Reply, Request, button, command
from bot.engine.cards import notices
from bot.engine.cards.text import escape
from bot.engine.features import Help


class Factions(GroupCog, group_name="faction", group_description="Groups that remember the party"):
    help_text = (
        Help(
            "Parley",
            "Factions",
            "`/reaction faction:Mudfoot` applies what `/faction set` gave them, and they remember. "
            "`/faction show` has your dealings.",
        ),
    )

    @command("Referee: make or change a faction. The players are told nothing", private=True)
    async def set(self, request: Request, options: SetFactionOptions) -> Reply:
        return Reply(private=cards.faction(await request.write(actions.set_faction, options)))

    @command("See a faction's dealings with the party", private=True)
    async def show(self, request: Request, options: FactionOptions) -> Reply:
        return Reply(private=cards.faction(await request.read(history.show, options.name)))

    @command("List the factions that you know of", private=True)
    async def list(self, request: Request) -> Reply:
        return Reply(private=cards.factions(await request.read(history.listed)))

    @command("Referee: delete a faction. It asks first", private=True)
    async def delete(self, request: Request, options: FactionOptions) -> Reply:
        return Reply(private=cards.confirm_deletion(await request.read(actions.plan_deletion, options.name)))

    @button("factions:older")
    async def older(self, request: Request, game: int, faction: str, before: int | None) -> Reply:
        return Reply(private=cards.faction(await request.read(history.older, game, faction, before)))

    @button("factions:delete")
    async def confirm_deletion(self, request: Request, game: int, faction: str) -> Reply:
        name = await request.write(actions.delete, game, faction)
        return Reply(update=notices.done(f"🚩 {escape(name)} is deleted"))
