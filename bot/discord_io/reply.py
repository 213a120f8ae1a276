"""What a command or a button answers with."""

from dataclasses import dataclass

from bot.engine.cards.card import Card, custom_id
from bot.engine.cards.entries import private_card, public_card
from bot.engine.cards.panels import panel_card
from bot.engine.forms import Form
from bot.engine.panels import RulingResult
from bot.engine.views import ActionResult


@dataclass(slots=True)
class Reply:
    public: Card | None = None
    private: Card | None = None
    update: Card | None = None  # replaces the private card whose button was pressed
    form: Form | None = None
    post_id: str = ""  # for a Post button, in case the bot may not send `public` by itself


def reply_for(result: ActionResult, *, with_secret: bool = False) -> Reply:
    """The public card, and if asked, the secret one for whoever made it."""
    entry = result.entry
    if not (with_secret and result.secret):
        return Reply(public_card(entry))
    return Reply(
        public_card(entry), private_card(result.secret), post_id=custom_id("post", entry.game, entry.number)
    )


def reply_for_ruling(result: RulingResult) -> Reply:
    return Reply(public_card(result.entry) if result.entry else None, update=panel_card(result.panel))
