"""Cards for checks and saves."""

from bot.cogs.checks.events import CheckRolled, SaveRolled
from bot.engine.cards.card import GREEN, RED, Card
from bot.engine.cards.working import check_line, save_line
from bot.engine.views import EntryView


def check_rolled(event: CheckRolled, entry: EntryView) -> Card:
    ability, passed = event.ability.capitalize(), event.check.passed
    title = f"✅ {ability} check passed" if passed else f"❌ {ability} check failed"
    return Card(title, GREEN if passed else RED, check_line(event.check, ability))


def save_rolled(event: SaveRolled, entry: EntryView) -> Card:
    against = f" against {event.against}" if event.against else ""
    title = f"✅ Saved{against}" if event.save.made else f"❌ Failed the save{against}"
    return Card(title, GREEN if event.save.made else RED, save_line(event.save, "modifier"))
