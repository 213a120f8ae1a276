from functools import partial

from discord.ext.commands import GroupCog

from bot.cogs.log import actions, cards, exports, jobs
from bot.cogs.log.actions import Query
from bot.cogs.log.options import ExportOptions, Format, ShowLogOptions, StatsOptions
from bot.discord_io import Reply, Request, button, command
from bot.engine.cards.entries import full_card

_MAX_CHARTED = 4
_CHART_SECONDS = 20


class Log(GroupCog, group_name="log", group_description="Every roll, numbered"):
    @command("Page through the log", private=True)
    async def show(self, request: Request, options: ShowLogOptions) -> Reply:
        query = Query(
            options.first, options.last, options.player.id if options.player else None, options.kind
        )
        return Reply(private=cards.page(await request.read(actions.page, query), query))

    @command("Get the log as a file", private=True)
    async def export(self, request: Request, options: ExportOptions) -> Reply:
        selection = await request.read(actions.select, Query(options.first, options.last))
        format_ = options.format or "jsonl"
        part = await _log_file(request, selection, format_)
        return Reply(private=cards.exported(part, selection.which.game, format_, options.last))

    @command("Are the dice cursed? Faces seen against faces expected", private=True)
    async def stats(self, request: Request, options: StatsOptions) -> Reply:
        player = options.player
        selection = await request.read(
            actions.select, Query(options.first, options.last, player.id if player else None)
        )
        found = await request.read_in_worker(partial(actions.tally, selection))
        charted = tuple(tally for tally in found.tallies if len(tally.bars) > 1)[:_MAX_CHARTED]
        chart = await request.in_worker(_CHART_SECONDS, jobs.draw, charted) if charted else None
        whose = player.name if player else "This game" if selection.reader.is_referee else "This channel"
        return Reply(private=cards.stats(found, whose, chart))

    @button("page")
    async def turn_page(
        self,
        request: Request,
        game: int,
        first: int | None,
        last: int | None,
        user: int | None,
        kind: str | None,
        edge: int,
    ) -> Reply:
        query = Query(first, last, user, kind)
        return Reply(update=cards.page(await request.read(actions.turn_page, game, query, edge), query))

    @button("entry")
    async def open_entry(self, request: Request, game: int) -> Reply:
        return Reply(private=full_card(await request.read(actions.open_entry, game, int(request.picked))))

    @button("log:players-copy")
    async def players_copy(self, request: Request, game: int, first: int, last: int, format_: str) -> Reply:
        selection = await request.read(actions.select_for_players, game, Query(first, last))
        part = await _log_file(request, selection, ExportOptions.read({"format": format_}).format or "jsonl")
        return Reply(private=cards.players_copy(part, selection.reader.channel))


async def _log_file(request: Request, selection: actions.Selection, format_: Format) -> exports.LogFile:
    work = partial(exports.log_file, selection, format_, request.file_limit)
    return await request.read_in_worker(work)
