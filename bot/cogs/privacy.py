"""A person's own data."""

from discord.ext.commands import GroupCog

from bot.cards import notes
from bot.cards.card import Button, press
from bot.cards.games import asking
from bot.desk import files
from bot.desk.declaring import button, command
from bot.desk.delivery import Reply
from bot.desk.turn import Turn
from bot.play import privacy


class Privacy(GroupCog, group_name="privacy", group_description="What Tenfoot keeps about you"):
    @command("Get a copy of everything stored about you, on every server", private=True)
    async def export(self, turn: Turn) -> Reply:
        return await self.mine(turn, 0, 0)

    @command("Erase your characters, id and words, on every server. It asks first", private=True)
    async def delete(self, turn: Turn) -> Reply:
        text = (
            "On every server, your characters go, you stop being a referee, and your id, name and "
            "words are taken "
            "out of the logs. The dice stay, so the numbering stays whole. Cards already posted in "
            "Discord stay too. "
            "This can't be undone; `/privacy export` gives you a copy first."
        )
        return Reply(
            private=asking("Erase your data?", text, Button("Erase my data", press("erase"), "danger"))
        )

    @button
    async def mine(self, turn: Turn, game: int, number: int) -> Reply:
        long = await turn.look(privacy.is_bulky, files.LONG_EXPORT)
        card = notes.done("🔐 Your data", "One line of JSON for each character and each log entry.")
        card.file, following = await turn.pore(
            long, files.person_file, turn.caller.user, (game, number), turn.file_limit
        )
        if following:
            card.rows = [[Button("Next part", press("mine", *following))]]
        return Reply(private=card)

    @button
    async def erase(self, turn: Turn) -> Reply:
        while await turn.play(privacy.erase_some):
            pass
        await turn.services.store.scrub()
        return Reply(
            update=notes.done("🔐 Your data is erased", "If you roll again, that roll is logged as usual.")
        )
