"""Starting a game, its referees, its channels and its defaults."""

from dataclasses import dataclass
from typing import Any

from bot.play import options as o
from bot.play.facts import Changed
from bot.play.notices import Notice
from bot.play.visit import Visit
from bot.store import games, scenes
from rules.errors import Refusal

MAX_REFEREES = 20


@dataclass(frozen=True, slots=True)
class Overview:
    id: int
    started: bool
    referees: list[int]
    channels: list[int]
    dungeon_level: int | None
    table: str
    entries: int
    house_ruled: bool


def start(visit: Visit) -> Notice:
    caller = visit.caller
    # Outside a server nobody has Manage Channels to replace a referee who erased their data.
    abandoned = caller.server == caller.channel and not games.referees_of(visit.tx, visit.game.id)
    if visit.game.started and not abandoned:
        raise Refusal(
            "This game has been started. A referee, or anyone with Manage Channels, can use `/game referee`."
        )
    if not caller.manages and scenes.others_have_open(visit.tx, visit.game.id, caller.user):
        raise Refusal(
            "Others have scenes open here, so starting a game takes the Manage Channels permission."
        )
    visit.save_game(started=True)
    games.set_referees(visit.tx, visit.game.id, [caller.user])
    return announce(visit, "game", Changed("start"))


def referee(visit: Visit, options: o.Referee) -> Notice:
    person, action, caller = options.user, options.action or "add", visit.caller
    if not (visit.game.started and caller.manages):
        visit.need_referee("appoint a referee")
    elif not visit.referee and caller.channel != visit.game.home:
        raise Refusal("Do that in the game's own channel, where its players will see it.")
    referees = games.referees_of(visit.tx, visit.game.id)
    if person.bot:
        raise Refusal("A bot can't referee.")
    if action != "replace" and (person.id in referees) == (action == "add"):
        raise Refusal("They are a referee already." if action == "add" else "They are not a referee here.")
    others = [user for user in referees if user != person.id and action != "replace"]
    referees = others if action == "remove" else [*others, person.id]
    if not 0 < len(referees) <= MAX_REFEREES:
        raise Refusal(f"A game has from 1 to {MAX_REFEREES} referees. Use `action:replace` to hand it over.")
    games.set_referees(visit.tx, visit.game.id, referees)
    return announce(visit, "game", Changed(action), name=person.name, subject=person.id)


def link(visit: Visit, options: o.Link) -> Notice:
    visit.need_referee("link a channel")
    channel = options.channel
    if not channel.usable:
        raise Refusal("You can link only a channel where you can use commands yourself.")
    if channel.public_thread:
        raise Refusal("A public thread is part of its channel's game. Link the channel.")
    if (game := games.game_at(visit.tx, channel.id)) is not None:
        whose = "this game already" if game == visit.game.id else "a game of its own, so it can't be linked"
        raise Refusal(f"That channel has {whose}.")
    games.link(visit.tx, visit.game.id, channel.id)
    return announce(visit, "game", Changed("link"), channel=str(channel.id))


def set_defaults(visit: Visit, options: o.SetGame) -> Notice:
    visit.need_referee("set the dungeon level or the table")
    changes: dict[str, Any] = {}
    lines = []
    if options.dungeon_level is not None:
        changes["dungeon_level"] = options.dungeon_level or None
        lines.append(f"Dungeon level: {options.dungeon_level or 'none'}")
    if options.table is not None:
        table = visit.book.reaction_table(options.table)
        changes["reaction_table"] = table.id
        lines.append(f"Reaction table: {table.name}")
    if not changes:
        raise Refusal("Give what to set: `/game set dungeon_level:2` or `/game set table:wildfire`.")
    visit.save_game(**changes)
    return announce(visit, "game", Changed("game", tuple(lines)))


def overview(visit: Visit) -> Overview:
    game, book = visit.game, visit.book
    return Overview(
        game.id,
        game.started,
        games.referees_of(visit.tx, game.id),
        games.channels(visit.tx, game.id),
        game.dungeon_level,
        book.reaction_table(game.reaction_table or book.numbers.default_table).name,
        visit.last,
        game.rulebook is not None,
    )


def about_to_delete(visit: Visit) -> Overview:
    visit.need_referee("delete the game")
    return overview(visit)


def delete(visit: Visit, game: int) -> None:
    visit.need_game(game)
    about_to_delete(visit)
    games.discard(visit.tx, visit.game)


def announce(visit: Visit, kind: str, facts: Changed, subject: int | None = None, **words: str) -> Notice:
    return visit.record(kind, facts, {"who": visit.caller.name, **words}, subject=subject).notice
