"""A scene in the hands of one action: making it, checking who runs it, changing it and unsealing it."""

from dataclasses import dataclass, replace
from typing import Any

from bot.engine.cards.card import EntryId
from bot.engine.cards.entries import scene_card
from bot.engine.context import GameContext
from bot.engine.events import Event, PublicSummary
from bot.engine.loader import load_scene
from bot.engine.names import name_key
from bot.engine.scenes import Scene, SceneState
from bot.engine.stored import fields_of, text_to_json
from bot.engine.views import ActionResult, Redraw
from bot.store import entries, live_cards, scenes, showings, tries
from bot.store.entries import Entry
from bot.store.scenes import SceneRow
from bot.store.showings import Place
from bot.store.sql import to_json
from config.defaults import current_defaults
from rules.errors import Refusal, quoted


@dataclass
class LoadedScene[State: SceneState[Any]](Scene[State]):
    context: GameContext
    notice: str = ""  # what a ruling has to tell the referee

    @property
    def caller_is_referee(self) -> bool:
        return self.context.referees(self.row)

    @property
    def ending(self) -> str:
        """A sentence, for a scene that is over."""
        ending = (
            "has been left behind, until the party comes back"
            if self.state.left_behind
            else self.state.ending
        )
        return f"{quoted(self.public.name)} (#{self.row.number}) {ending}."

    @property
    def is_latest_here(self) -> bool:
        """Whether nothing else has been logged in the caller's channel since its last entry."""
        here = entries.EntryFilter(self.row.game, 1, self.context.last_number, self.context.caller.channel)
        return any(
            each.scene == self.row.number for each in entries.page(self.context.tx, here, 1, newest=True)
        )

    def entry(self, number: int) -> Entry:
        """One that its state names. Check who is reading first."""
        entry = entries.one(self.context.tx, self.row.game, number)
        assert entry
        return entry

    def require_referee(self, to: str) -> None:
        if not self.caller_is_referee:
            raise Refusal(f"Only this {self.row.kind}'s referee can {to}.")

    def require_active(self) -> None:
        if not self.row.active:
            raise Refusal(self.ending)

    def save(self, state: State, *, active: bool | None = None) -> None:
        if (text := state.user_text) != self.state.user_text:
            scenes.save_text(
                self.context.tx, self.row.game, self.row.number, name_key(text.name), text_to_json(text)
            )
        self.state = state = replace(state, left_behind=False) if active and state.left_behind else state
        active = self.row.active if active is None else active
        self._store(self.row._replace(state=to_json(fields_of(state)), active=active))
        if not active:
            tries.drop_hashes(self.context.tx, self.row)

    def share_with_referees(self) -> None:
        """For a scene that has no secret left for its maker to keep."""
        self._store(self.row._replace(maker_only=False))

    def announce(
        self, event: Event, summary: PublicSummary | None = None, subject: int | None = None
    ) -> ActionResult:
        """Log a ruling, and address it to the players wherever the referee's panel is."""
        return self.context.record(
            event, scene=self, summary=summary, subject=subject, place=self.players_place()
        )

    def record_quietly(
        self, event: Event, summary: PublicSummary, subject: int | None = None
    ) -> ActionResult:
        """Log a sealed ruling that is not posted. It goes in no channel's log that has not seen the scene."""
        return self.context.record(
            event, scene=self, summary=summary, subject=subject, quiet=True, place=self.players_place()
        )

    def leave_behind(self) -> None:
        if self.row.active:
            self.save(replace(self.state, left_behind=True), active=False)

    def come_back(self) -> None:
        if self.state.left_behind:
            self.save(self.state, active=True)

    def note_players_at(self, place: Place) -> None:
        """Rulings go there from now on."""
        showings.add(self.context.tx, self.row, place, self.context.caller.interaction, by_player=True)

    def redraw(self, entry: int | None = None) -> None:
        """Edit its live cards after the reply, or else those of one of its entries. Log the change first."""
        context, id_ = self.context, EntryId(self.row.game, entry or self.row.number)
        if messages := live_cards.newest(context.tx, *id_):
            card = context.loader().live_card(self.entry(entry)) if entry else scene_card(self.public)
            context.redraws.append(Redraw(id_, card, context.last_number, messages))

    def place_for_roll(self) -> Place:
        """Here, unless its referee is rolling from a channel that has no players."""
        here = self.context.caller.place
        return self.players_place() if self.caller_is_referee and not self.context.has_players(here) else here

    def players_place(self) -> Place:
        """Where a player last acted on it, else where it was last shown, to players if it ever was."""
        shown = showings.of_scene(self.context.tx, self.row)
        if (played := max(shown, key=lambda each: each.played_at)).played_at:
            return played.place
        places = [each.place for each in sorted(shown, key=lambda each: each.shown_at, reverse=True)]
        return next(filter(self.context.has_players, places), places[0])

    def _store(self, row: SceneRow) -> None:
        self.row = row
        scenes.save(self.context.tx, row)


def loaded(context: GameContext, row: SceneRow) -> LoadedScene[Any]:
    scene = load_scene(context.tx, context.registry, row)
    return LoadedScene(row, scene.kind, scene.state, scene.book, context)


def make_scene[State: SceneState[Any]](
    context: GameContext,
    state: State,
    *,
    secret: bool,
    prepared_for: Place | None = None,
    author: int | None = None,
) -> LoadedScene[State]:
    """It takes the number of the entry that is recorded next, so record its first event at once.

    One that was `prepared_for` a place belongs to its `author` or else to the game, and never to whoever
    set it off.
    """
    caller, game = context.caller, context.game
    place = prepared_for or caller.place
    row = SceneRow(
        game=game.id,
        number=context.next_number,
        kind=state.kind,
        channel=place.channel,
        home=place.home,
        maker=author if prepared_for else caller.user,
        maker_only=secret and not game.started,
        active=True,
        rulebook=game.rulebook,
        name_key=name_key(state.user_text.name),
        user_text=text_to_json(state.user_text),
        state=to_json(fields_of(state)),
        defaults=current_defaults().digest,
    )
    scenes.add(context.tx, row)
    return LoadedScene(row, context.registry.scenes[state.kind], state, context.book, context)
