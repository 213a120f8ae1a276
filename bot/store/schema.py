"""The shared tables, as the newest migration leaves them. Indexes are in the migrations alone.

JSON is stored as plain text. What people typed or are called is always in a `user_text` column, apart from
what happened, so that it can be erased.
"""

from sqlalchemy import BigInteger, Boolean, Column, Integer, MetaData, Table, Text, column

from bot.store.columns import (
    LARGE,
    UPLOADER,
    game_column,
    key,
    mention_column,
    owner_column,
    required,
    size_column,
    upload_columns,
)

metadata = MetaData()
# The privacy feature erases text field by field. This blanks all the text of a row that it missed because
# another process added the row meanwhile.
_NO_TEXT = {"user_text": "{}"}

# A game's id is that of the interaction that made it, so none is ever reused.
games = Table(
    "games",
    metadata,
    key("id"),
    required("home"),
    required("started", Boolean),
    Column("rulebook", Text),
    required("deleted", Boolean),
    required("repeat_as_text", Boolean),
    Column("server", BigInteger),  # outside a server, the id of the channel that it was last played in
    Column("clock", BigInteger),
)
# The channels of each game.
places = Table(
    "places",
    metadata,
    key("channel"),
    game_column(primary_key=False),
    Column("parent", BigInteger),  # the parent channel, if this is a thread
    required("may_join_parent", Boolean),  # a public thread whose parent could be a channel or a forum
    Column("deleted_at", BigInteger),
)
# The servers that have added the bot. One that only uses it as a user's app has no row.
servers = Table("servers", metadata, key("id"), Column("left_at", BigInteger))
referees = Table("referees", metadata, game_column(), owner_column(primary_key=True))
# Referees who have asked for news by DM.
dm_requests = Table("dm_requests", metadata, game_column(), owner_column(primary_key=True))

rulebooks = Table(
    "rulebooks",
    metadata,
    game_column(),
    key("digest", Text),
    required("body", Text),
    *upload_columns(),
    info={LARGE: 4},
)
# An upload that waits for its preview to be confirmed.
held_uploads = Table(
    "held_uploads",
    metadata,
    game_column(),
    key("id", Text),
    owner_column(UPLOADER),
    size_column(),
    required("held_at"),
    required("name", Text),
    required("contents", Text),
    info={LARGE: 1},
)
defaults = Table("defaults", metadata, key("digest", Text), required("body", Text))

entries = Table(
    "entries",
    metadata,
    game_column(),
    key("number"),
    required("kind", Text),
    required("at"),
    required("channel"),
    required("interaction"),
    mention_column("user", _NO_TEXT),
    mention_column("subject", _NO_TEXT),
    Column("scene", BigInteger),
    required("posted", Boolean),
    required("sealed", Boolean),
    mention_column("secret_owner"),
    required("referees_may_read", Boolean),
    Column("salt", Text),
    Column("seal", Text),
    Column("total", BigInteger),
    Column("outcome", Text),
    required("dice", Text),
    required("inputs", Text),
    required("user_text", Text),
    required("event", Text),
    info={LARGE: 100},
)

# A scene that only its maker could run is closed when they are erased.
STAYS_ACTIVE = column("active", Boolean) & ~column("maker_only", Boolean)
scenes = Table(
    "scenes",
    metadata,
    game_column(),
    key("number"),
    required("kind", Text),
    required("channel"),
    required("home"),
    mention_column("maker", {**_NO_TEXT, "name_key": "", "active": STAYS_ACTIVE}),
    required("maker_only", Boolean),
    required("active", Boolean),
    Column("rulebook", Text),
    required("name_key", Text),
    required("user_text", Text),
    required("state", Text),
    required("defaults", Text),
    info={LARGE: 100},
)
showings = Table(
    "showings",
    metadata,
    game_column(),
    key("scene"),
    key("channel"),
    required("home"),
    required("shown_at"),
    required("played_at"),
    info={LARGE: 100},
)
current_scenes = Table(
    "current_scenes",
    metadata,
    game_column(),
    key("home"),
    key("kind", Text),
    key("channel"),
    required("scene"),
)
live_cards = Table(
    "live_cards",
    metadata,
    game_column(),
    key("entry"),
    key("channel"),
    required("message"),
    info={LARGE: 100},
)
# A place in an event that repeats what somebody typed elsewhere, and what it says once they are erased.
quotations = Table(
    "quotations",
    metadata,
    game_column(),
    key("entry"),
    key("field", Text),
    key("place", Integer),
    owner_column(),
    required("instead", Text),
    info={LARGE: 100},
)
tries = Table(
    "tries",
    metadata,
    game_column(),
    key("scene"),
    key("entry"),
    required("action", Text),
    mention_column("user", {"character": None}),
    Column("character", BigInteger),
    Column("user_hash", Text),
    required("by_retainer", Boolean),
    info={LARGE: 100},
)

synced = Table("synced", metadata, key("application"), required("digest", Text))
