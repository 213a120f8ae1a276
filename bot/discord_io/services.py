"""What every request shares."""

from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field

from bot.discord_io.delivery_tracker import DeliveryTracker
from bot.discord_io.drafts import Drafts
from bot.discord_io.in_flight import InFlight
from bot.discord_io.rate_limiter import RateLimiter
from bot.discord_io.sending import ChannelQueues
from bot.discord_io.shared_cards import SharedCards
from bot.engine.randomness import system_dice
from bot.engine.registry import Registry
from bot.engine.workers import Workers
from bot.store.store import Store
from config.deadlines import Deadlines
from config.settings import UPLOAD_LIMIT_MIB
from rules.dice import Source


@dataclass(frozen=True, slots=True)
class Services:
    registry: Registry
    store: Store
    workers: Workers
    dice: Source = system_dice
    rate_limiter: RateLimiter = field(default_factory=RateLimiter)
    upload_limit: int = UPLOAD_LIMIT_MIB << 20  # in bytes, for each person
    basics_only: bool = False  # whether to register only the commands of cogs that say `is_basic`
    switched_off: set[str] = field(default_factory=set)  # the names of the others, once the bot has started
    drafts: Drafts = field(default_factory=Drafts)
    in_flight: InFlight = field(default_factory=InFlight)
    channel_queues: ChannelQueues = field(default_factory=ChannelQueues)
    shared_cards: SharedCards = field(default_factory=SharedCards)
    deliveries: DeliveryTracker = field(default_factory=DeliveryTracker)

    @property
    def deadlines(self) -> Deadlines:
        return self.store.database.deadlines

    def offers(self, cog: type) -> bool:
        """Whether a cog's commands are registered. Its buttons work either way."""
        return not self.basics_only or getattr(cog, "is_basic", False)

    def turn_in_channel(self, server: int, channel: int) -> AbstractAsyncContextManager[None]:
        """Wait for the bot's earlier calls on a channel to finish."""
        return self.channel_queues.place_in(server, channel, self.deadlines.channel_queue)
