"""Who a roll is for, and the numbers that it takes from their sheet."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from bot.cogs.characters import party, queries
from bot.cogs.characters.events import ActorText
from bot.cogs.characters.queries import Character
from bot.cogs.characters.sheet import Sheet, Stat, stat_name
from bot.engine import tries
from bot.engine.cards.card import Button, custom_id
from bot.engine.cards.questions import answer_button
from bot.engine.context import GameContext
from bot.engine.events import Event, PublicSummary
from bot.engine.loaded_scene import LoadedScene
from bot.engine.names import same_name
from bot.engine.options import Options
from bot.engine.questions import MAX_ANSWERS, Ambiguous, Answer
from bot.engine.views import Recorded
from bot.store.showings import Place
from rules.book import Rulebook
from rules.errors import Refusal, nearest, quoted
from rules.house import Column
from rules.saves import Target, TrapSave

_MAX_BUTTON_ID_LENGTH = 100


@dataclass(slots=True)
class Actor:
    """Who a roll is for: a character, or a person with no sheet."""

    user: int
    name: str
    character: Character | None = None
    sheet: Sheet = field(default_factory=Sheet)
    first_use: bool = False  # the player's only character, not yet in use in this game
    typed_over: list[str] = field(default_factory=list)  # a sentence for each stat typed over the sheet's
    not_on_sheet: Sheet = field(default_factory=Sheet)  # typed stats, which the card offers to keep

    @property
    def player(self) -> tries.Player:
        character = self.character
        return (
            tries.Player(self.user, character.id, character.is_retainer)
            if character
            else tries.Player(self.user)
        )

    @property
    def text(self) -> ActorText:
        return ActorText(who=self.name, typed_over=tuple(self.typed_over))

    def stat[T](self, stat: Stat, typed: T | None) -> T | None:
        """Return the typed value, or else the sheet's, and note any difference for the card."""
        saved: T | None = getattr(self.sheet, stat)
        if typed is None:
            return saved
        if saved is None:
            setattr(self.not_on_sheet, stat, typed)
        elif saved != typed:
            self.typed_over.append(f"{stat_name(stat)} {typed} was typed over the sheet's {saved}")
        return typed

    def save_target(
        self, book: Rulebook, column: Column, typed: int | None, *, trap: TrapSave | None = None
    ) -> Target | None:
        """Work out a save's target, and note for the card if a typed number differs from the sheet's.

        Nothing is noted where saves are ability checks, since the referee names that number and no sheet has
        it.
        """
        saved = self.sheet.save_target(book, column) if typed and not book.system.saves_by_ability else None
        if saved and saved.number != typed:
            self.typed_over.append(f"save {typed} was typed over the sheet's {saved.number}")
        return self.sheet.save_target(book, column, typed, trap=trap)

    def require_try(self, scene: LoadedScene[Any], action: str, button: str = "") -> None:
        """Refuse unless the actor may act with the party and has a try left at this action.

        If the try is spent, the refusal offers `button` for each of their retainers who still has one.
        """
        if not scene.caller_is_referee:
            party.require_in_party(scene.context, self.character)
        try:
            tries.require(scene, action, self.player)
        except tries.AlreadyTried as refusal:
            pressed = custom_id(button, scene.row.game, scene.row.number)
            for each in (
                party.retainers_of(scene.context, self.character) if button and self.character else ()
            ):
                if not tries.spent_by(scene, action, actor_for(each).player):
                    answer = Answer(f"{each.name} tries", "character", f"id:{each.id}")
                    refusal.buttons.append(answer_button(answer, pressed))
            raise

    def record(
        self,
        context: GameContext,
        event: Event,
        options: Options | None = None,
        *,
        scene: LoadedScene[Any] | None = None,
        summary: PublicSummary | None = None,
        blind: bool = False,
        repeats: bool = False,
        place: Place | None = None,
    ) -> Recorded:
        """Log the actor's roll, and offer to keep any typed stats that their sheet lacks.

        In a scene the roll spends their try at that kind of entry, unless `repeats` is set.
        """
        recorded = context.record(
            event,
            options=options,
            scene=scene,
            subject=self.user,
            summary=summary,
            blind=blind,
            place=scene.place_for_roll() if scene else place,
        )
        recorded.character = self.player.character
        if scene and not repeats:
            tries.spend(scene, event.kind, self.player, recorded)
        if self.character and self.user == context.caller.user:
            self.join_party(context)
            if (stats := self.not_on_sheet.given()) and not self.typed_over:
                keep = custom_id("keep", self.character.id, urlencode(stats))
                if len(keep) <= _MAX_BUTTON_ID_LENGTH:
                    recorded.entry.extra_buttons = (Button("Keep on my sheet", keep),)
        return recorded

    def join_party(self, context: GameContext) -> None:
        """Put a player's only character in use on their first roll in a game, if the party can take them."""
        if self.character and self.first_use:
            party.put_in_use(context, self.character)
            self.first_use = False


def actor_for(character: Character) -> Actor:
    return Actor(character.user, character.name, character, character.sheet)


def own_sheets(context: GameContext) -> list[Character]:
    """List the caller's characters on this server, and their retainers in all of its games."""
    return queries.owned(context.tx, context.caller.server, context.caller.user, context.game.id)[0]


def own_characters(context: GameContext) -> list[Character]:
    return [each for each in own_sheets(context) if not each.is_retainer]


def playable(context: GameContext, *, as_referee: bool) -> list[Character]:
    """List who the caller can act for in this game: their own characters and retainers.

    With `as_referee`, add every character in use and every retainer in the game.
    """
    tx, game = context.tx, context.game.id
    own = [each for each in own_sheets(context) if each.game in (None, game)]
    others = [*queries.playing(tx, game), *queries.retainers(tx, game)] if as_referee else []
    return list(dict.fromkeys([*own, *others]))


def editable(context: GameContext) -> list[Character]:
    """List the sheets that the caller may change: their own, and for a referee every retainer's too."""
    found = playable(context, as_referee=context.is_referee)
    return [each for each in found if each.user == context.caller.user or each.is_retainer]


def which_character(characters: list[Character], option: str) -> Ambiguous:
    why = "None of yours is in use in this game. After `/character use`, you won't be asked."
    answers = [Answer(each.name, option, f"id:{each.id}") for each in reversed(characters)]
    return Ambiguous("Which character?", why, answers[:MAX_ANSWERS][::-1])


def is_named(character: Character, typed: str) -> bool:
    """Tell whether `typed` is the character's name, or the id that autocomplete and buttons give."""
    return typed == f"id:{character.id}" or same_name(character.name, typed)


def find_actor(
    context: GameContext,
    named: str | None,
    *,
    as_referee: bool,
    needs_sheet: bool = True,
    option: str = "character",
) -> Actor:
    """Find who a roll is for: the character named, else the caller's in this game, else the caller.

    Somebody with several characters and none in use is asked which, if the roll `needs_sheet`.
    """
    caller = context.caller
    if named is None:
        sheets, used = queries.owned(context.tx, caller.server, caller.user, context.game.id)
        own = [each for each in sheets if not each.is_retainer]
        if used is None and len(own) > 1 and needs_sheet:
            raise which_character(own, option)
        character = used or (own[0] if len(own) == 1 else None)
        if character is None:
            return Actor(caller.user, caller.name)
        return Actor(caller.user, character.name, character, character.sheet, first_use=used is None)
    characters = playable(context, as_referee=as_referee)
    found = [each for each in characters if is_named(each, named)]
    if not found and named.startswith("id:"):
        raise Refusal("You can't act for that character here. It may have been deleted.")
    if not found:
        hint = nearest(named, (each.name for each in characters)) or "Make one with `/character set`."
        raise Refusal(f"You can't act for a character called {quoted(named)} here. {hint}")
    return actor_for(only_match(found, named, option))


def party_member(context: GameContext) -> Actor:
    """Return the caller as an actor, refusing if a closed party keeps them out.

    Use it for something that anyone in the party may do, and that needs no sheet.
    """
    actor = find_actor(context, None, as_referee=context.is_referee, needs_sheet=False)
    party.require_in_party(context, actor.character)
    return actor


def only_match(found: list[Character], named: str, option: str) -> Character:
    """Return the one character that was found, or ask which is meant if there are several."""
    if len(found) > 1:
        answers = [Answer(each.described, option, f"id:{each.id}") for each in found]
        raise Ambiguous("Which character?", f"Several are called {quoted(named)}.", answers)
    return found[0]
