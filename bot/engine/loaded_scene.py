"""Loading, making and saving scenes. An action has one copy of each, which is saved when it ends."""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.engine.context import GameContext
from bot.engine.events import Event, PublicSummary
from bot.engine.names import name_key
from bot.engine.scenes import Scene, SceneState
from bot.engine.stored import fields_of, text_to_json
from bot.engine.views import Recorded
from bot.store import entries, scenes, showings, tries
from bot.store.entries import Entry
from bot.store.scenes import SceneRow
from bot.store.showings import Place
from bot.store.sql import Tx, to_json
from config.defaults import current_defaults
from rules.errors import Refusal, quoted


@dataclass
class LoadedScene[State: SceneState[Any]](Scene[State]):
    """A scene that an action is working on, and may change."""

    context: GameContext
    notice: str = ""  # a message from a ruling to the referee, shown on the panel
    stale_cards: set[int] = field(default_factory=set)  # the entries whose live cards are to be edited

    @property
    def caller_is_referee(self) -> bool:
        return self.context.caller_referees(self.row)

    @property
    def ending(self) -> str:
        """A sentence that says why the scene is no longer active."""
        ending = (
            "has been left behind, until the party comes back"
            if self.state.left_behind
            else self.state.ending
        )
        return f"{quoted(self.public.name)} (#{self.row.number}) {ending}."

    @property
    def is_latest_here(self) -> bool:
        """Whether the newest entry in the caller's channel belongs to this scene."""
        here = entries.EntryFilter(self.row.game, 1, self.context.last_number, self.context.caller.channel)
        return any(
            each.scene == self.row.number for each in entries.page(self.context.tx, here, 1, newest=True)
        )

    def entry(self, number: int) -> Entry:
        """Fetch an entry that is known to exist. It may be sealed, so check who is reading first."""
        entry = entries.one(self.context.tx, self.row.game, number)
        assert entry
        return entry

    def require_referee(self, to: str) -> None:
        if not self.caller_is_referee:
            raise Refusal(f"Only this {self.row.kind}'s referee can {to}.")

    def require_active(self) -> None:
        if not self.row.active:
            raise Refusal(self.ending)

    def change(self, state: State, *, active: bool | None = None) -> None:
        """Give the scene a new state. It is saved when the action ends."""
        self.state = replace(state, left_behind=False) if active and state.left_behind else state
        if active is not None:
            self.row = self.row._replace(active=active)

    def share_with_referees(self) -> None:
        """Let the game's referees run a scene that has no secret left for its maker to keep."""
        self.row = self.row._replace(maker_only=False)

    def announce(
        self, event: Event, summary: PublicSummary | None = None, subject: int | None = None
    ) -> None:
        """Log a ruling, and post it to the players, wherever the referee's panel is."""
        self.context.record(event, scene=self, summary=summary, subject=subject, place=self.players_place())

    def record_quietly(self, event: Event, summary: PublicSummary, subject: int | None = None) -> Recorded:
        """Log a sealed ruling without posting it. It goes in the log of the channel where the players are."""
        return self.context.record(
            event, scene=self, summary=summary, subject=subject, quiet=True, place=self.players_place()
        )

    def leave_behind(self) -> None:
        """Make an active scene inactive until the party comes back."""
        if self.row.active:
            self.change(replace(self.state, left_behind=True), active=False)

    def come_back(self) -> None:
        if self.state.left_behind:
            self.change(self.state, active=True)

    def note_players_at(self, place: Place) -> None:
        """Note that the players are in this channel, so that the scene's rulings are posted there."""
        showings.add(self.context.tx, self.row, place, self.context.caller.interaction, by_player=True)

    def redraw(self, entry: int | None = None) -> None:
        """Have the scene's live cards edited when the action ends, or those of `entry` if it is given."""
        self.stale_cards.add(entry or self.row.number)

    def place_for_roll(self) -> Place:
        """Choose the channel for a roll on this scene.

        That is the caller's, unless they referee the scene and are in a channel with no players.
        """
        here = self.context.caller.place
        return self.players_place() if self.caller_is_referee and not self.context.has_players(here) else here

    def players_place(self) -> Place:
        """Find the channel where this scene's players are.

        That is where a player last acted on it. Failing that, it is where the scene was last shown,
        preferring a channel that has players.
        """
        shown = showings.of_scene(self.context.tx, self.row)
        if (last_played := max(shown, key=lambda each: each.played_at)).played_at:
            return last_played.place
        places = [each.place for each in sorted(shown, key=lambda each: each.shown_at, reverse=True)]
        return next(filter(self.context.has_players, places), places[0])


def load_scene(context: GameContext, number: int, row: SceneRow | None = None) -> LoadedScene[Any] | None:
    """Return the action's one copy of a scene in its game. Give the scene's `row` to save a query."""
    scene = context.loader().scene(context.game.id, number, row)
    if scene is None or isinstance(scene, LoadedScene):
        return scene
    loaded = LoadedScene(scene.row, scene.kind, scene.state, scene.book, context)
    context.scenes[context.game.id, number] = loaded
    return loaded


def make_scene[State: SceneState[Any]](
    context: GameContext,
    state: State,
    *,
    secret: bool,
    prepared_for: Place | None = None,
    author: int | None = None,
) -> LoadedScene[State]:
    """Make a new scene, which is saved when the action ends.

    It takes the number of the next entry, so record its first event at once. A scene that was `prepared_for`
    a place belongs to its `author`, or else to the game, and never to whoever set it off.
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
        name_key="",  # `_save` works out this and the next two from the state
        user_text="",
        state="",
        defaults=current_defaults().digest,
    )
    scene = LoadedScene(row, context.registry.scenes[state.kind], state, context.book, context)
    scene.stored, context.scenes[game.id, row.number] = None, scene
    return scene


def save_scenes(context: GameContext) -> None:
    """Write each scene that the action has made or changed."""
    for scene in context.scenes.values():
        if scene.stored != (scene.row, scene.state):
            _save(context.tx, scene)
            scene.stored = scene.row, scene.state


def _save(tx: Tx, scene: Scene[Any]) -> None:
    state, text = to_json(fields_of(scene.state)), scene.state.user_text
    if scene.stored is None:
        scenes.add(
            tx, scene.row._replace(state=state, name_key=name_key(text.name), user_text=text_to_json(text))
        )
        return
    row = scene.row._replace(state=state)
    scenes.save(tx, row)
    if text != scene.stored[1].user_text:
        scenes.save_text(tx, row.game, row.number, name_key(text.name), text_to_json(text))
    if not row.active:
        tries.drop_hashes(tx, row)
