"""What an action works with: who is asking, the game that they are in, its dice and its log."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Protocol

from bot.engine.events import Event, PublicSummary, UserText
from bot.engine.loader import EntryLoader, ScenesInMemory
from bot.engine.outbox import ForReferee, Outgoing, Post
from bot.engine.questions import Ambiguous, Answer
from bot.engine.registry import Registry
from bot.engine.rulebooks import book_of
from bot.engine.scenes import Scene
from bot.engine.secrecy import Reader, sealed
from bot.engine.stored import dice_to_json, fields_of, text_to_json
from bot.engine.views import EntryView, Recorded, Secret
from bot.store import departures, entries, games, quotations, showings
from bot.store.entries import Entry
from bot.store.games import Game, GameStatus, Whereabouts
from bot.store.scenes import SceneRow
from bot.store.showings import Place
from bot.store.sql import Tx, to_json
from config.defaults import current_defaults
from config.settings import UPLOAD_LIMIT_MIB
from rules.book import Rulebook
from rules.dice import Dice, Source
from rules.errors import Refusal

MAX_ENTRY_BYTES = 32 * 1024
_MAX_LATE_INTERACTIONS = 3
WRONG_GAME = "That belongs to another game, or to one that has been deleted."


@dataclass(slots=True)
class Caller:
    """The person who sent an interaction, and where they sent it from."""

    interaction: int
    user: int
    name: str
    channel: int
    server: int  # outside a server, the channel's id is used
    parent: int | None = None  # the parent channel, if this is a public thread
    parent_is_channel: bool = False  # `parent` is known not to be a forum, whose posts count as channels
    manages_channels: bool = False
    thread_of: int | None = None  # the parent of any thread, even a private one or a forum's post
    forum: int | None = None  # the forum, if this is a post. A linked forum's posts share its game

    @property
    def whereabouts(self) -> Whereabouts:
        may_join_parent = self.parent is not None and not self.parent_is_channel
        return Whereabouts(self.server, self.channel, self.thread_of, may_join_parent)

    @property
    def home(self) -> int:
        """The caller's channel, or its parent if it is a public thread."""
        return self.parent or self.channel

    @property
    def place(self) -> Place:
        return Place(self.channel, self.home)


class TypedOptions(Protocol):
    def inputs(self) -> dict[str, Any]:
        """Return the options that the log keeps."""


class GameContext:
    """Everything that one action works with, and all that it has loaded, logged and queued to send."""

    def __init__(
        self,
        tx: Tx,
        registry: Registry,
        caller: Caller,
        source: Source,
        upload_limit: int = UPLOAD_LIMIT_MIB << 20,
    ) -> None:
        self.tx = tx
        self.registry = registry
        self.caller = caller
        self.dice = Dice(source)
        self.upload_limit = upload_limit  # how many bytes of uploads each person may keep
        self.outbox: list[Outgoing] = []  # what to send once the action is on disk, in order
        self.scenes: ScenesInMemory = {}  # every scene that the action has loaded or made
        self.recorded: list[tuple[Event, Recorded]] = []  # each event logged so far, with its entry
        self._source = source
        status = games.status(
            tx, caller.server, caller.channel, caller.parent or caller.forum, caller.user, caller.interaction
        )
        status = status or _status_of_a_thread_played_first(tx, caller)
        self._game_is_stored = status is not None
        if status is None:
            status = GameStatus(
                Game(caller.interaction, caller.home if caller.parent_is_channel else caller.channel)
            )
        (
            self.game,
            self.last_number,
            self.is_referee,
            self.repeated,
            self._has_unposted,
            self._is_out_of_date,
        ) = status

    @property
    def book(self) -> Rulebook:
        return book_of(self.tx, self.game.id, self.game.rulebook, current_defaults().digest)

    @property
    def reader(self) -> Reader:
        return Reader(self.caller.user, self.caller.channel, self.is_referee)

    @property
    def next_number(self) -> int:
        return self.last_number + 1

    @property
    def last_recorded(self) -> Recorded:
        return self.recorded[-1][1]

    @property
    def by_caller(self) -> UserText:
        """The caller's name, as the text of an event that has no other."""
        return UserText(who=self.caller.name)

    def loader(self) -> EntryLoader:
        return EntryLoader(self.tx, self.registry, self.scenes)

    def in_game(self, game: int) -> GameContext:
        """Make a context for the same person, as if they were in another game's first channel.

        Its events are logged, but are not published to subscribers.
        """
        caller = replace(self.caller, channel=games.home_of(self.tx, game), parent=None)
        context = GameContext(self.tx, self.registry, caller, self._source, self.upload_limit)
        context.scenes, context.outbox = self.scenes, self.outbox
        context._is_out_of_date = False  # the caller is not really there, so leave its whereabouts alone
        return context

    def is_run_by_maker(self, scene: SceneRow) -> bool:
        """Say whether a scene is run by the person who made it, instead of by the game's referees."""
        return scene.maker_only or not self.game.started

    def caller_referees(self, scene: SceneRow) -> bool:
        return scene.maker == self.caller.user if self.is_run_by_maker(scene) else self.is_referee

    def has_players(self, place: Place) -> bool:
        """Say whether players use a channel, as opposed to referees alone.

        The game's first channel and its public threads always count as having players.
        """
        return place.home == self.game.home or showings.has_players(self.tx, self.game.id, place.channel)

    def place_for_players(self, answer: str | None) -> Place:
        """Choose the channel for a card that the players should see.

        A channel with no players yet may be the referee's own, or one that play has just moved to, so a
        referee there is asked which. `answer` is their reply, from the option `where`.
        """
        here, home = self.caller.place, self.game.home
        if answer is None and self.is_referee and not self.has_players(here):
            answers = [
                Answer("The game's first channel", "where", "home"),
                Answer("This one", "where", "here"),
            ]
            raise Ambiguous("Which channel?", "No player has used Tenfoot in this one.", answers)
        return Place(home, home) if answer == "home" else here

    def elsewhere(self, place: Place) -> int | None:
        """Return a place's channel, or None if the caller is in that channel."""
        return None if place.channel == self.caller.channel else place.channel

    def require_referee(self, to: str) -> None:
        if not self.game.started:
            raise Refusal(f"It takes a referee to {to}, and this game has none. Run `/game start` to be one.")
        if not self.is_referee:
            raise Refusal(f"Only this game's referee can {to}.")

    def require_referee_if_started(self, to: str) -> None:
        """Refuse anybody but a referee, once the game has been started."""
        if self.game.started:
            self.require_referee(to)

    def require_game(self, game: int) -> None:
        """Refuse a button whose id names any game but this one."""
        if game != self.game.id:
            raise Refusal(WRONG_GAME)

    def require_not_lost(self, numbers: Iterable[int], card_drawn_at: int) -> None:
        """Refuse a card whose entries were lost when a backup was restored.

        After a restore, numbers are used again, so a card that is older than an entry which it names was
        about something else. Both times are Discord ids, which rise with time.
        """
        for number in numbers:
            entry = entries.one(self.tx, self.game.id, number)
            if number > self.last_number or (entry and entry.interaction > card_drawn_at):
                raise Refusal(
                    f"That card is for a #{number} that this game's log does not have. It was probably lost "
                    "when the host restored a backup. `/catchup` shows what is in play now."
                )

    def entry(self, game: int, number: int) -> Entry:
        """Fetch an entry of this game, refusing if the caller may not see its public side."""
        self.require_game(game)
        entry = entries.one(self.tx, game, number)
        if entry is None or not self.reader.may_see(entry):
            raise Refusal(f"There is no entry #{number} in this channel.")
        return entry

    def ensure_game(self) -> int:
        """Store the game if it is new, update its whereabouts if they have changed, and return its id.

        Call this before writing any row of the game's.
        """
        if not self._game_is_stored:
            games.create(self.tx, self.game, self.caller.whereabouts)
        elif self._is_out_of_date:
            games.note_whereabouts(self.tx, self.game, self.caller.whereabouts)
        self._game_is_stored, self._is_out_of_date = True, False
        return self.game.id

    def note_play(self) -> None:
        """Call off the deletion of this server's data, if the bot has left it. Call this before a write."""
        if self._is_out_of_date or not self._game_is_stored:
            departures.played_on(self.tx, self.caller.server)

    def save_game(self, game: Game) -> None:
        self.ensure_game()
        self.game = game
        games.save(self.tx, game)

    def record(
        self,
        event: Event,
        *,
        options: TypedOptions | None = None,
        scene: Scene[Any] | None = None,
        subject: int | None = None,
        summary: PublicSummary | None = None,
        blind: bool = False,
        quiet: bool = False,
        place: Place | None = None,
    ) -> Recorded:
        """Log an event with the dice thrown since the last one, and post it unless it is `quiet`.

        `subject` is the person whom it concerns. Giving a `summary` seals the entry, and `blind` hides it
        from its roller too. The entry belongs to the caller's channel, unless a `place` is given.
        """
        caller = self.caller
        if summary and type(summary) is not event.sealed_as:
            raise TypeError(f"{type(summary).__name__} is not the `sealed_as` of {event.tag}.")
        if summary and not vars(summary.user_text).items() <= vars(event.user_text).items():
            raise ValueError("A summary's text is loaded from its event's, so the two must agree.")
        thrown, self.dice = self.dice.thrown, Dice(self._source)
        row, place = scene.row if scene else None, place or caller.place
        entry = Entry(
            game=self.ensure_game(),
            number=self.next_number,
            kind=event.kind,
            at=int(time.time()),
            channel=place.channel,
            interaction=caller.interaction,
            user=caller.user,
            subject=None if subject == caller.user else subject,
            scene=row.number if row else None,
            posted=quiet,
            sealed=False,
            secret_owner=None,
            referees_may_read=False,
            salt=None,
            seal=None,
            total=event.total,
            outcome=event.outcome,
            dice=dice_to_json(thrown),
            inputs=to_json(options.inputs() if options else {}),
            user_text=text_to_json(event.user_text),
            event=to_json([event.tag, fields_of(event), fields_of(summary) if summary else None]),
        )
        if len(f"{entry.dice}{entry.user_text}{entry.event}".encode()) > MAX_ENTRY_BYTES:
            raise Refusal(
                "That result would take more than 32 KiB in the log, the limit. Ask for less at once."
            )
        if summary:
            entry = sealed(entry, thrown, row, self.game.started, blind=blind)
        entries.add(self.tx, entry)
        self.last_number = entry.number

        if row and not quiet:
            self._note_showing(row, place)

        view = EntryView(
            entry.game, entry.number, event, scene.public if scene else None, entry.seal, entry.salt
        )
        view.elsewhere = self.elsewhere(place)
        if blind or event.is_news or (summary and event.alerts_referee):
            self._tell_referees(view, row)
        if summary:
            secret = Secret(view) if self.reader.may_read(entry) else None
            recorded = Recorded(replace(view, event=summary, salt=None), secret, subject)
        else:
            view.ping = self._people_to_ping(event, entry, row)
            if (row and event.unseals) or event.unseals_entry:
                view.unsealed = self._unseal(entry, event)
            recorded = Recorded(view, None, subject)
        self.recorded.append((event, recorded))
        if not quiet:
            self.outbox.append(Post(caller.interaction, recorded.entry, recorded.secret))
        return recorded

    def entry_of(self, event: Event) -> Recorded:
        """Find the entry that this action made for an event."""
        return next(recorded for each, recorded in self.recorded if each is event)

    def publish(self, event: object) -> list[Any]:
        """Call an event's subscribers, and return their answers.

        Don't call this for an event that is logged: `run_action` publishes those when the action ends.
        """
        return [subscriber(self, event) for subscriber in self.registry.subscribers.get(type(event), ())]

    def note_quotation(self, author: int | None, field: str, place: int = 0, instead: str = "") -> None:
        """Note that a field of the last event repeats somebody's words, which are erased with them.

        If the field is a list, `place` is the index in it. `instead` is the text that replaces their words.
        """
        if author:
            quotation = quotations.Quotation(self.game.id, self.last_number, field, place, author, instead)
            quotations.add(self.tx, quotation)

    def record_follower(
        self,
        leader: Recorded,
        event: Event,
        subject: int,
        scene: Scene[Any] | None = None,
        *,
        place: Place | None = None,
    ) -> None:
        """Log another character's part in the same action. It is listed on the leader's card."""
        result = self.record(event, scene=scene, subject=subject, quiet=True, place=place)
        leader.entry.followers += (result.entry,)

    def undelivered(self, is_due: Callable[[int], bool]) -> list[Post]:
        """Find the caller's entries that never reached this channel, from the oldest few interactions.

        `is_due` says whether an interaction's entries may be delivered late now.
        """
        if not self._has_unposted:
            return []
        waiting = entries.unposted(self.tx, self.caller.channel, self.caller.user)
        due = list(dict.fromkeys(entry.interaction for entry in waiting if is_due(entry.interaction)))
        return [self.as_post(entry) for entry in waiting if entry.interaction in due[:_MAX_LATE_INTERACTIONS]]

    def as_post(self, entry: Entry) -> Post:
        """Rebuild the post for a stored entry, with its followers, its pings and the entries it opened."""
        loader = self.loader()
        view = loader.public(entry)
        view.followers = tuple(map(loader.public, entries.followers(self.tx, entry)))
        if isinstance(view.event, Event):
            scene = loader.scene(entry.game, entry.scene) if entry.scene else None
            view.ping = self._people_to_ping(view.event, entry, scene.row if scene else None)
            view.unsealed = self._listed_on_card(entry, loader.unsealed_by(entry, view.event))
        return Post(entry.interaction, view)

    def _unseal(self, entry: Entry, event: Event) -> tuple[EntryView, ...]:
        """Open the earlier entries that an event reveals, and return those that its card lists."""
        opened = self.loader().unsealed_by(entry, event, still_sealed=True)
        shown = self._listed_on_card(entry, [entries.unseal(self.tx, each) for each in opened])
        entries.unseal_all(self.tx, entry, event.unseals)
        return shown

    def _tell_referees(self, whole: EntryView, scene: SceneRow | None) -> None:
        """Queue the whole entry as a DM to each of its referees who has asked for news."""
        if wanting := games.wanting_dms(self.tx, self.game.id):
            self.outbox += [
                ForReferee(user, Secret(whole)) for user in self._referees_to_ping(scene) if user in wanting
            ]

    def _note_showing(self, scene: SceneRow, place: Place) -> None:
        """Note that a scene's card is posted in a channel, which makes it the current one there."""
        if scene.number == self.last_number:  # its first card, whose channel is in the scene's own row
            showings.make_current(self.tx, scene, place)
        else:
            showings.add(
                self.tx, scene, place, self.caller.interaction, by_player=not self.caller_referees(scene)
            )

    def _listed_on_card(self, entry: Entry, opened: list[Entry]) -> tuple[EntryView, ...]:
        """Pick the opened entries that a card lists. A scene's card leaves out other channels' entries."""
        loader = self.loader()
        return tuple(
            loader.public(each) for each in opened if entry.scene is None or each.channel == entry.channel
        )

    def _people_to_ping(self, event: Event, entry: Entry, scene: SceneRow | None) -> tuple[int, ...]:
        subject = (entry.subject,) if entry.subject and event.alerts_subject else ()
        return (*self._referees_to_ping(scene), *subject) if event.alerts_referee else subject

    def _referees_to_ping(self, scene: SceneRow | None) -> tuple[int, ...]:
        if scene and self.is_run_by_maker(scene):
            referees = [scene.maker] if scene.maker else []
        else:
            referees = games.referees_of(self.tx, self.game.id) if self.game.started else []
        return tuple(user for user in referees if user != self.caller.user)


def _status_of_a_thread_played_first(tx: Tx, caller: Caller) -> GameStatus | None:
    """Find a game that began in one of this channel's threads, and make the channel its home.

    As a user's app, the bot can't tell a channel from a forum until somebody plays in the channel, so until
    then a thread gets a game of its own.
    """
    is_a_channel = caller.thread_of is None or caller.parent_is_channel
    thread = games.thread_played_first(tx, caller.home) if is_a_channel else None
    status = (
        games.status(tx, caller.server, thread, None, caller.user, caller.interaction) if thread else None
    )
    return status and status._replace(game=status.game._replace(home=caller.home), is_out_of_date=True)
