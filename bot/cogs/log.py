"""Reading the log."""

from discord.ext.commands import GroupCog

from bot.cards import entries
from bot.cards import log as cards
from bot.desk import files, jobs
from bot.desk.declaring import button, command
from bot.desk.delivery import Reply
from bot.desk.turn import Turn
from bot.play import log, sealed
from bot.play import options as o

_LONG_TALLY = 5_000  # entries, above which it goes to the worker


class Log(GroupCog, group_name="log", group_description="Every roll, numbered"):
    @command("Page through the log", private=True)
    async def show(self, turn: Turn, options: o.ShowLog) -> Reply:
        asked = options, options.player.id if options.player else None, options.kind
        return Reply(private=cards.page(await turn.look(log.page, *asked), *asked))

    @command("Get the log as a file", private=True)
    async def export(self, turn: Turn, options: o.Export) -> Reply:
        span = await turn.look(log.span, options)
        first, last = span.which.first, span.which.last
        format_ = options.format or "jsonl"
        file, reached = await turn.pore(
            last - first > files.LONG_EXPORT, files.log_file, span, format_, turn.file_limit
        )
        return Reply(private=cards.exported(file, first, reached, options, last))

    @command("Are the dice cursed? Faces seen against faces expected", private=True)
    async def stats(self, turn: Turn, options: o.Stats) -> Reply:
        span = await turn.look(log.span, options, options.player.id if options.player else None)
        found = await turn.pore(span.which.last - span.which.first > _LONG_TALLY, log.tally, span)
        charted = tuple(tally for tally in found.tallies if len(tally.bars) > 1)[: cards.CHARTED]
        chart = await turn.services.workers.sums.run(20, jobs.draw_tallies, charted) if charted else None
        whose = (
            options.player.name if options.player else "This game" if span.reader.referee else "This channel"
        )
        return Reply(private=cards.stats(found, whose, chart))

    @button
    async def page(
        self,
        turn: Turn,
        game: int,
        first: int | None,
        last: int | None,
        user: int | None,
        kind: str,
        edge: int,
    ) -> Reply:
        asked = o.Entries(first=first, last=last), user, kind or None
        return Reply(update=cards.page(await turn.look(log.turn_page, game, *asked, edge), *asked))

    @button
    async def entry(self, turn: Turn, game: int) -> Reply:
        return Reply(private=entries.confide(await turn.look(sealed.read, game, turn.chosen)))
