from functools import partial

from discord.ext.commands import Cog, GroupCog

from bot.cogs.log import actions, cards, catching_up, catchup_cards, exports, jobs
from bot.cogs.log.actions import Query
from bot.cogs.log.options import CatchUpOptions, ExportOptions, Format, ShowLogOptions, StatsOptions
from bot.discord_io import Reply, Request, button, command
from bot.engine import find_scene
from bot.engine.cards.entries import full_card, scene_card
from bot.engine.features import REFEREEING, Help

_MAX_CHARTED = 4
_CHART_SECONDS = 20


class Log(GroupCog, group_name="log", group_description="Every roll, numbered"):
    is_basic = True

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


class CatchingUp(Cog):
    help_text = (
        Help(
            REFEREEING,
            "While you were away",
            "`/catchup` tells you what happened and what awaits a ruling. It works for players too.",
        ),
    )

    @command("What has happened since you last looked, and what waits for you", private=True)
    async def catchup(self, request: Request, options: CatchUpOptions) -> Reply:
        if options.dm is not None:
            await request.write(catching_up.ask_for_dms, options.dm)
        report = await request.read(catching_up.gather)
        return await _deliver_report(request, report, catchup_cards.dm_note(options.dm))

    @button("catchup:since")
    async def since(self, request: Request, game: int, number: int) -> Reply:
        return await _deliver_report(request, await request.read(catching_up.gather, game, number))

    @button("catchup:scene")
    async def show_scene(self, request: Request, game: int, number: int) -> Reply:
        return Reply(private=scene_card(await request.read(find_scene.in_sight, game, number)))


async def _log_file(request: Request, selection: actions.Selection, format_: Format) -> exports.LogFile:
    work = partial(exports.log_file, selection, format_, request.file_limit)
    return await request.read_in_worker(work)


async def _deliver_report(request: Request, report: catching_up.CatchUp, note: str = "") -> Reply:
    """Move the caller's bookmark to the end of a report, and reply with its card."""
    if report.until > report.since:
        await request.write(catching_up.mark_read, report)
    return Reply(private=catchup_cards.caught_up(report, note))
