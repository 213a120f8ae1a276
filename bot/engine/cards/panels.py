"""The Referee panel of any scene, and lists of scenes."""

from typing import Any

from bot.engine.cards.card import PURPLE, Button, Card, Menu, custom_id
from bot.engine.cards.entries import entry_line
from bot.engine.cards.text import clip, dotted, escape, lines_within, prose
from bot.engine.panels import Panel, SceneList
from bot.engine.scenes import PublicScene

PANEL = "Referee panel"


def panel_card(panel: Panel) -> Card:
    scene = panel.scene
    card = Card(f"⚖️ {escape(scene.name)}", PURPLE, author=PANEL, footer=f"#{scene.number}", secret=True)
    scene.kind.panel(scene, panel.secrets, card)
    card.quote = prose(panel.notice)
    if panel.history:
        card.fields.append(
            ("Latest", lines_within([entry_line(each) for each in reversed(panel.history)], 1_024))
        )
    if panel.tries and scene.active:
        choices = [
            (clip(f"{used.who or 'Somebody'}: {used.action} (#{used.entry})", 100), str(used.entry))
            for used in panel.tries
        ]
        grant = custom_id("grant", scene.game, scene.number)
        card.rows.append(Menu("Grant another try", grant, [("Everybody", "0"), *choices]))
    return card


def panel_row(scene: PublicScene[Any], *buttons: tuple[str, str, bool]) -> list[Button]:
    """Make a row of a panel's buttons.

    Each is given as its label, its handler's name and whether to show it.
    """
    return [
        Button(label, custom_id(name, scene.game, scene.number)) for label, name, shown in buttons if shown
    ]


def list_card(found: SceneList) -> Card:
    lines = []
    for scene, secrets in found.scenes:
        emoji, text = found.kind.list_line(scene, secrets)
        lines.append(dotted(f"`#{scene.number}` {emoji} **{escape(scene.name)}**", text, scene.why_inactive))
    text = lines_within(lines, 3_900) or f"None yet. `{found.kind.state.made_with}` makes one."
    card = Card(found.kind.list_title, PURPLE, text=text, secret=True)
    if lines:
        card.footer = (
            f"/{found.kind.state.kind} show brings a card back. Type a name there to find an older one."
        )
    return card
