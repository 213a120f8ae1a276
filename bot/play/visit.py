"""One person's one action: who they are, which game they are in, and the log that they write to."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.play.facts import Facts, Veiled, is_alarm
from bot.play.notices import Notice, Reader, Recall, Secret, Told, Words, pack, public_words
from bot.play.option import inputs_of
from bot.play.scenes import Sight
from bot.play.stored import book_of
from bot.store import entries, games, scenes
from bot.store.entries import Entry
from bot.store.games import Game
from bot.store.scenes import Scene
from bot.store.sql import Tx, to_json
from rules import seals
from rules.book import Rulebook
from rules.dice import Dice, Source
from rules.errors import Refusal

GONE = "That belongs to another game, or to one that has been deleted."


@dataclass(slots=True)
class Caller:
    interaction: int
    user: int
    name: str
    channel: int
    server: int  # outside a server, the channel stands for it
    parent: int | None = None  # of a public thread
    parent_is_channel: bool = False  # known not to be a forum, whose posts are games of their own
    manages: bool = False  # has Manage Channels here

    @property
    def home(self) -> int:
        return self.parent or self.channel


class Visit:
    def __init__(self, tx: Tx, caller: Caller, source: Source) -> None:
        self.tx = tx
        self.caller = caller
        self.source = source
        self.dice = Dice(source)
        arrival = games.arrive(tx, caller.channel, caller.parent, caller.user, caller.interaction)
        self._stored = arrival is not None
        if arrival is None:
            home = caller.home if caller.parent_is_channel else caller.channel
            arrival = games.Arrival(Game(caller.interaction, home), 0, False, False, False)
        self.game, self.last, self.referee, self.repeated, self._unposted = arrival

    @property
    def book(self) -> Rulebook:
        return book_of(self.tx, self.game.id, self.game.rulebook)

    @property
    def reader(self) -> Reader:
        return Reader(self.caller.user, self.caller.channel, self.referee)

    def maker_referees(self, scene: Scene) -> bool:
        """Whether a scene is its maker's to run, and not the game's referees'."""
        return scene.kept or not self.game.started

    def need_referee(self, to: str) -> None:
        if not self.game.started:
            raise Refusal(f"It takes a referee to {to}, and this game has none. Run `/game start` to be one.")
        if not self.referee:
            raise Refusal(f"Only this game's referee can {to}.")

    def need_game(self, game: int) -> None:
        """A button names the game that it was made in."""
        if game != self.game.id:
            raise Refusal(GONE)

    def entry(self, game: int, number: int) -> Entry:
        self.need_game(game)
        entry = entries.one(self.tx, game, number)
        if entry is None or not self.reader.hears(entry):
            raise Refusal(f"There is no entry #{number} in this channel.")
        return entry

    def save_game(self, **changes: Any) -> None:
        self.store_game()
        self.game = self.game._replace(**changes)
        games.save(self.tx, self.game)

    def store_game(self) -> None:
        """A game comes to exist when something is first written to it."""
        if not self._stored:
            games.create(self.tx, self.game)
            self._stored = True

    def record(
        self,
        kind: str,
        facts: Facts,
        words: Words,
        *,
        options: object = None,
        total: int | None = None,
        outcome: str | None = None,
        subject: int | None = None,
        scene: tuple[Scene, Sight] | None = None,
        veil: Veiled | None = None,
        quiet: bool = False,
    ) -> Told:
        """Log the dice thrown so far. With a `veil` the entry is sealed, and if `quiet` it is not posted."""
        self.store_game()
        caller, game = self.caller, self.game.id
        row, sight = scene or (None, None)
        number = self.last = self.last + 1
        thrown, self.dice = self.dice.thrown, Dice(self.source)
        words = {key: value for key, value in words.items() if value}
        at = int(time.time())
        salt = seal = keeper = None
        shared = False
        if veil:
            salt = secrets.token_hex(16)
            dice = ((die if isinstance(die, int) else len(die), value) for die, value in thrown)
            seal = seals.seal(seals.sealed_text(salt, number, dice, total))
            shared = not row.kept if row else self.game.started
            keeper = (row.maker if row.kept else None) if row else caller.user
        entry = Entry(
            *(game, number, kind, at, caller.channel, caller.interaction, caller.user),
            subject=None if subject == caller.user else subject,
            scene=row.number if row else None,
            posted=quiet,
            sealed=veil is not None,
            keeper=keeper,
            shared=shared,
            salt=salt,
            seal=seal,
            total=total,
            outcome=outcome,
            dice=to_json(thrown),
            inputs=to_json(inputs_of(options)) if options else "{}",
            words=to_json(words),
            facts=pack(facts, veil),
        )
        entries.add(self.tx, entry)
        whole = Notice(game, number, facts, words, sight, seal, salt)
        if veil is None:
            if is_alarm(facts):
                whole.ping = self._to_ping(row)
            return Told(whole)
        public = Notice(game, number, veil, public_words(veil, words), sight, seal)
        return Told(public, Secret(whole) if self.reader.reads(entry) else None)

    def undelivered(self, due: Callable[[int], bool]) -> list[tuple[int, Notice]]:
        """This person's results that never reached the channel, each with its interaction."""
        if not self._unposted:
            return []
        found = []
        for entry in entries.unposted(self.tx, self.caller.channel, self.caller.user):
            if due(entry.interaction):
                notice = Recall(self.tx).public(entry)
                if is_alarm(notice.facts):
                    notice.ping = self._to_ping(scenes.one(self.tx, entry.game, entry.scene or 0))
                found.append((entry.interaction, notice))
        return found

    def _to_ping(self, scene: Scene | None) -> tuple[int, ...]:
        if scene and self.maker_referees(scene):
            referees = [scene.maker] if scene.maker else []
        else:
            referees = games.referees_of(self.tx, self.game.id) if self.game.started else []
        return tuple(user for user in referees if user != self.caller.user)
