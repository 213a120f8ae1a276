"""A set trap as it stands now: its card, its panel and its line in a list."""

from bot.cogs.traps.events import DisarmRolled, SearchRolled, TriggerRolled
from bot.cogs.traps.scene import PublicTrap, Status, Trap, TrapNumbers
from bot.engine.cards.card import GREEN, GREY, ORANGE, RED, Button, Card, custom_id
from bot.engine.cards.panels import panel_row
from bot.engine.cards.questions import answer_button
from bot.engine.cards.text import clip, dotted, escape, signed, stacked
from bot.engine.questions import Answer
from bot.engine.scenes import PublicScene, SceneKind, SecretScene
from rules.saves import TrapSave
from rules.traps import Level

_STATUSES: dict[Status, tuple[str, str, int]] = {
    "unknown": ("❔", "It may be trapped.", GREY),
    "found": ("⚠️", "It is trapped, and the trap is armed.", ORANGE),
    "removed": ("✅", "The trap has been removed.", GREEN),
    "cleared": ("✅", "It is safe, and has been removed from play.", GREEN),
    "sprung": ("💥", "The trap has gone off.", RED),
    "decoy": ("🎭", "There never was a trap.", GREY),
}
WHOM = {"front": "the front rank", "all": "everyone"}
_LEVEL_SOURCES = {
    "stated": "",
    "dungeon": " (the dungeon's)",
    "damage": " (from its damage)",
    "assumed": " (assumed)",
}


def scene(trap: PublicScene[PublicTrap]) -> Card:
    emoji, known, colour = _public_status(trap)
    details = trap.details
    told = escape(stacked(details.clue if trap.active else None, details.when_safe))
    return Card(
        f"{emoji} {escape(trap.name)}", colour, text=stacked(escape(details.description), f"*{known}*", told)
    )


def for_character(trap: PublicScene[PublicTrap], name: str, character: int | None) -> Card:
    """Draw a private copy of a trap's card, whose buttons act for the given character."""
    card = scene(trap)
    card.author = f"For {name}"
    card.rows = [
        [
            answer_button(Answer(each.label, "character", f"id:{character}"), each.id)._replace(
                style=each.style
            )
            for each in buttons(trap)
        ]
    ]
    return card


def buttons(trap: PublicScene[PublicTrap]) -> list[Button]:
    ids = trap.game, trap.number
    return [
        *([] if trap.details.known else [Button("Search", custom_id("search", *ids), "primary")]),
        Button("Disarm", custom_id("disarm", *ids), "success"),
        Button("Go ahead", custom_id("trigger", *ids), "danger"),
    ]


def panel(trap: PublicScene[PublicTrap], secrets: SecretScene[Trap], card: Card) -> None:
    state, notes = secrets.state, secrets.state.user_text.notes
    card.working = numbers_words(state.numbers, state.user_text.harm, state.user_text.effect)
    card.text = stacked(
        f"The players know: *{_public_status(trap)[1]}*", notes and f"**Notes:** {escape(notes)}"
    )
    told = {"Clue, once it is found": state.user_text.clue, "Once it is safe": state.user_text.when_safe}
    card.fields += [(name, escape(text)) for name, text in told.items() if text]
    card.rows.append(
        panel_row(
            trap,
            ("Refresh", "inspect", True),
            ("Re-arm", "rearm", state.status != "decoy"),
            ("Remove", "remove", trap.active),
            ("Reveal", "unveil", not state.revealed),
        )
    )


def list_line(trap: PublicScene[PublicTrap], secrets: SecretScene[Trap] | None) -> tuple[str, str]:
    emoji, known, _ = _public_status(trap)
    if secrets is None:
        return emoji, known
    state = secrets.state
    return emoji, numbers_words(state.numbers, state.user_text.harm, clip(state.user_text.effect, 40))


def level_words(level: Level) -> str:
    return f"level {level.number}{_LEVEL_SOURCES[level.source]}"


def numbers_words(trap: TrapNumbers, label: str, effect: str) -> str:
    if trap.decoy:
        return "A decoy: there is no trap."
    return dotted(
        level_words(trap.level).capitalize(),
        harm_words(trap, label, effect),
        f"fires {trap.fires} in 6",
        trap.hits != "one" and f"hits {WHOM[trap.hits]}",
        trap.resets and "resets",
    )


def harm_words(trap: TrapNumbers, label: str, effect: str) -> str:
    """Describe a trap's damage, effect and save, as the bot understood them."""
    damage = " ".join(filter(None, (escape(trap.damage), escape(label), "damage")))
    return dotted(
        damage if trap.damage != "0" else not effect and "no damage",
        escape(effect),
        _save_words(trap.save),
    )


def _save_words(save: TrapSave) -> str:
    if not save.for_everyone:
        return "no save" if save.denied else ""
    bonus = f" at {signed(save.bonus)}" if save.bonus else ""
    worth = {"half": " for half", "none": " negates", "full": ", for the effect only", None: ""}[save.on_save]
    return f"save against {save.column}{bonus}{worth}"


def _public_status(trap: PublicScene[PublicTrap]) -> tuple[str, str, int]:
    """Return an emoji, a sentence and a colour for what the players know of a trap."""
    if trap.details.resets and trap.active:
        return "⚠️", "The trap is armed, and it resets. Each crossing may set it off.", ORANGE
    if trap.details.level and trap.active:
        return "⚠️", f"A level {trap.details.level} trap, armed. Its dice are rolled in the open.", ORANGE
    return _STATUSES[trap.details.status]


TRAP = SceneKind(
    state=Trap,
    card=scene,
    buttons=buttons,
    panel=panel,
    list_title="🪤 Traps",
    list_line=list_line,
    tries={"search": SearchRolled.kind, "disarm": DisarmRolled.kind, "trigger": TriggerRolled.kind},
)
