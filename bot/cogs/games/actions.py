"""Starting, changing and deleting a game."""

from dataclasses import dataclass

from bot.cogs.games.events import GameChanged, GameText
from bot.cogs.games.options import LinkOptions, RefereeOptions, SetGameOptions, StartOptions
from bot.cogs.house_rules import has_house_rules, set_system
from bot.cogs.tables import choose_reaction_table, chosen_reaction_table, usual_reaction_table
from bot.cogs.traps import dungeon_level_of, set_dungeon_level
from bot.engine.context import GameContext
from bot.engine.features import Belonging, features_of
from bot.store import games, scenes
from rules.errors import Refusal

MAX_REFEREES = 20


@dataclass(frozen=True, slots=True)
class Overview:
    started: bool
    referees: list[int]
    channels: list[int]
    system: str
    dungeon_level: int | None
    table: str
    entries: int
    house_ruled: bool
    repeat_as_text: bool


def start(context: GameContext, options: StartOptions) -> None:
    caller, game = context.caller, context.game
    # Outside a server, nobody has Manage Channels to replace a referee who erased their data.
    abandoned = caller.server == caller.channel and not games.referees_of(context.tx, game.id)
    if game.started and not abandoned:
        raise Refusal(
            "This game has been started. A referee, or anyone with Manage Channels, can use `/game referee`."
            + (
                f" A referee changes its system with `/game set system:{options.system}`."
                if options.system
                else ""
            )
        )
    if not caller.manages_channels and scenes.others_have_active(context.tx, game.id, caller.user):
        raise Refusal(
            "Others have scenes open here, so starting a game takes the Manage Channels permission."
        )
    context.save_game(game._replace(started=True))
    games.set_referees(context.tx, game.id, [caller.user])
    lines = set_system(context, options.system) if options.system else []
    context.record(GameChanged(GameText(who=caller.name), "start", tuple(lines)), options=options)


def change_referees(context: GameContext, options: RefereeOptions) -> None:
    person, action, caller = options.user, options.action or "add", context.caller
    if not (context.game.started and caller.manages_channels):
        context.require_referee("appoint a referee")
    elif not context.is_referee and caller.channel != context.game.home:
        raise Refusal("Do that in the game's own channel, where its players will see it.")
    referees = games.referees_of(context.tx, context.game.id)
    if person.bot:
        raise Refusal("A bot can't referee.")
    if action == "add" and person.id in referees:
        raise Refusal("They are a referee already.")
    if action == "remove" and person.id not in referees:
        raise Refusal("They are not a referee here.")
    others = [] if action == "replace" else [user for user in referees if user != person.id]
    referees = others if action == "remove" else [*others, person.id]
    if not 0 < len(referees) <= MAX_REFEREES:
        raise Refusal(f"A game has from 1 to {MAX_REFEREES} referees. Use `action:replace` to hand it over.")
    games.set_referees(context.tx, context.game.id, referees)
    context.record(GameChanged(GameText(who=caller.name, name=person.name), action), subject=person.id)


def link(context: GameContext, options: LinkOptions) -> None:
    context.require_referee("link a channel")
    channel = options.channel
    if not channel.usable:
        raise Refusal("You can link only a channel where you can use commands yourself.")
    if channel.public_thread:
        raise Refusal("A public thread is part of its channel's game. Link the channel.")
    if (game := games.game_at(context.tx, channel.id)) is not None:
        whose = "this game already" if game == context.game.id else "a game of its own, so it can't be linked"
        raise Refusal(f"That channel has {whose}.")
    games.link(context.tx, context.game.id, channel.id, channel.thread_of)
    context.record(GameChanged(GameText(who=context.caller.name, channel=str(channel.id)), "link"))


def set_defaults(context: GameContext, options: SetGameOptions) -> None:
    context.require_referee("change the game's settings")
    before, tx, game = _settings_snapshot(context), context.tx, context.game.id
    lines = set_system(context, options.system) if options.system else []
    if options.dungeon_level is not None:
        set_dungeon_level(tx, game, options.dungeon_level)
        lines.append(f"Dungeon level is now {options.dungeon_level or 'not set'}")
    if options.table is not None:
        table = context.book.reaction_table(options.table)
        choose_reaction_table(tx, game, table.id)
        lines = [line for line in lines if not line.startswith("Reactions")]
        lines.append(f"Reactions now use the table {table.name}")
    if options.text is not None:
        context.save_game(context.game._replace(repeat_as_text=options.text))
        lines.append(
            "Cards are now repeated as text" if options.text else "Cards are no longer repeated as text"
        )
    if not options.given():
        raise Refusal("Give what to set: `/game set system:bx`, `dungeon_level:2` or `table:wildfire`.")
    if _settings_snapshot(context) == before:
        raise Refusal("That is how this game is set already.")
    context.record(GameChanged(GameText(who=context.caller.name), "game", tuple(lines)))


def _settings_snapshot(context: GameContext) -> tuple[object, ...]:
    return context.game, dungeon_level_of(context), chosen_reaction_table(context.tx, context.game.id)


def overview(context: GameContext) -> Overview:
    game, book = context.game, context.book
    return Overview(
        game.started,
        games.referees_of(context.tx, game.id),
        games.channels(context.tx, game.id),
        book.system.name,
        dungeon_level_of(context),
        usual_reaction_table(context).name,
        context.last_number,
        has_house_rules(context),
        game.repeat_as_text,
    )


def plan_deletion(context: GameContext) -> tuple[int, list[Belonging]]:
    """Return the game's id, and list all that would be deleted with it."""
    context.require_referee("delete the game")
    features, how_to_copy = features_of(context.registry), "`/log export`"
    kinds = sorted(scenes.counts_by_kind(context.tx, context.game.id).items())
    found = [
        Belonging(context.last_number, "log entry", how_to_copy),
        *(Belonging(number, kind, how_to_copy) for kind, number in kinds),
        *(each for feature in features if feature.belongings for each in feature.belongings(context)),
    ]
    return context.game.id, [each for each in found if each.number]


def delete(context: GameContext, game: int) -> None:
    context.require_game(game)
    context.require_referee("delete the game")
    context.registry.catalog.discard_game(context.tx, context.game.id)
