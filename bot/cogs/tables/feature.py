from bot.cogs.core import SecretRoll, secret_roll_card
from bot.cogs.tables import cards, commands, events, queries
from bot.engine.events import EventKind
from bot.engine.registry import Feature

FEATURE = Feature(
    cogs=(commands.Tables,),
    events=(
        EventKind(events.TableRolled, cards.table_rolled, SecretRoll, secret_roll_card),
        EventKind(events.CreaturesRolled, cards.table_rolled, events.CreaturesSeen, cards.creatures_seen),
        EventKind(events.ColumnTold, cards.column_told),
        EventKind(events.TableShared, cards.table_shared),
    ),
    tables=queries.metadata,
    export_person=queries.export_person,
)
