"""Games and their referees, and help."""

from discord.ext.commands import Cog, GroupCog

from bot.cards import entries, notes
from bot.cards import games as cards
from bot.desk.declaring import button, command
from bot.desk.delivery import Reply
from bot.desk.turn import Turn
from bot.play import games
from bot.play import options as o


class Games(GroupCog, group_name="game", group_description="This channel's game and its referees"):
    @command("Become this game's referee")
    async def start(self, turn: Turn) -> Reply:
        return Reply(entries.announce(await turn.play(games.start)))

    @command("See this game's referees, channels and defaults", private=True)
    async def show(self, turn: Turn) -> Reply:
        return Reply(private=cards.overview(await turn.look(games.overview)))

    @command("Referee, or Manage Channels: add, remove or replace referees")
    async def referee(self, turn: Turn, options: o.Referee) -> Reply:
        return Reply(entries.announce(await turn.play(games.referee, options)))

    @command("Referee: bring another channel into this game")
    async def link(self, turn: Turn, options: o.Link) -> Reply:
        return Reply(entries.announce(await turn.play(games.link, options)))

    @command("Referee: set the dungeon level or the reaction table")
    async def set(self, turn: Turn, options: o.SetGame) -> Reply:
        return Reply(entries.announce(await turn.play(games.set_defaults, options)))

    @command("Referee: delete this game, its log and its rules. It asks first", private=True)
    async def delete(self, turn: Turn) -> Reply:
        return Reply(private=cards.deleting(await turn.look(games.about_to_delete)))

    @button
    async def demolish(self, turn: Turn, game: int) -> Reply:
        await turn.play(games.delete, game)
        await turn.services.store.sweep()
        told = notes.done("🕯️ This game has been deleted", "The next roll here begins a new one.")
        told.author = turn.caller.name
        return Reply(told, update=notes.done("Deleted"))

    @button
    async def cancel(self, turn: Turn) -> Reply:
        return Reply(update=notes.done("Cancelled", "Nothing was changed."))


class Help(Cog):
    @command("What Tenfoot does, and what to type", private=True)
    async def help(self, turn: Turn) -> Reply:
        await turn.greet()
        return Reply(private=notes.help_page())

    @button
    async def topic(self, turn: Turn, name: str) -> Reply:
        return Reply(update=notes.help_page(name))
