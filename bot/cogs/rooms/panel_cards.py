"""What only the referee sees of a room: the key's notes, and all that they can overrule."""

from bot.cogs.keys import Heading
from bot.cogs.rooms import cards
from bot.cogs.rooms.cards import answers
from bot.cogs.rooms.rulings import RoomBriefing
from bot.cogs.rooms.scene import RoomState, RoomText
from bot.engine.cards.card import Button, Card, File, Menu, custom_id
from bot.engine.cards.panels import panel_row
from bot.engine.cards.text import clip, dotted, escape, lines_within
from bot.engine.scenes import PublicScene, SceneKind, SecretScene
from readers.keys.model import Exit, KeyedTrap

_MAX_NOTES_SHOWN = 2_400
_MAX_CHOICES = 25
_LIST_ROOM = 500  # characters for each of five lists, so that they fit with the notes and the history


def panel(room: PublicScene[RoomText], secrets: SecretScene[RoomState], card: Card) -> None:
    state, briefing = secrets.state, secrets.looked_up
    assert isinstance(briefing, RoomBriefing)
    keyed = briefing.keyed
    card.title = f"⚖️ {escape(keyed.heading)}"
    notes = escape(briefing.notes[: _MAX_NOTES_SHOWN + 1])
    card.text = clip(notes, _MAX_NOTES_SHOWN) or "*No notes.*"
    if len(notes) > _MAX_NOTES_SHOWN:
        card.file = File("notes.txt", briefing.notes.encode())
    lists = {
        "Creatures": [
            dotted(escape(each.name), f"\\#{met}" if met else "not met") for each, met in briefing.creatures
        ],
        "Traps and things": [_trap_line(*each) for each in briefing.traps],
        "Hidden": [dotted(escape(each), each in state.user_text.found and "found") for each in keyed.hidden],
        "Heard from outside": [escape(keyed.noise)] if keyed.noise else [],
        "Exits": [_exit_line(*each) for each in briefing.exits],
    }
    card.fields += [
        (name, lines_within([clip(line, 300) for line in lines], _LIST_ROOM))
        for name, lines in lists.items()
        if lines
    ]
    card.rows.append(
        [
            *(answers(room, state.asked.entry) if state.asked else ()),
            *panel_row(
                room, ("Let them carry on", "rooms:resume", briefing.has_sprung), ("Refresh", "inspect", True)
            ),
            Button("Edit room", custom_id("keys:edit", room.game, state.key, state.id, None)),
        ]
    )
    choices = [(clip(label, 100), id_) for label, id_ in briefing.overrules]
    for prompt, start in (("Overrule", 0), ("Overrule: more", _MAX_CHOICES)):
        if some := choices[start : start + _MAX_CHOICES]:
            card.rows.append(Menu(prompt, custom_id("rooms:overrule", room.game, room.number, start), some))
    if briefing.nearby:
        card.rows.append(
            Menu(
                "Move the party", custom_id("rooms:move", room.game, state.key, None), _moves(briefing.nearby)
            )
        )


def _moves(rooms: list[Heading]) -> list[tuple[str, str]]:
    plain = [(clip(each.text, 100), each.id) for each in rooms]
    unmet = [
        (f"{clip(each.text, 70)}, with nobody met yet", f"{each.id}!") for each in rooms if each.creatures
    ]
    return [*plain, *unmet][:_MAX_CHOICES]


def _trap_line(trap: KeyedTrap, scene: int | None) -> str:
    options = trap.options
    harm = dotted(
        options.get("trap_level") and f"level {options['trap_level']}",
        options.get("damage"),
        options.get("effect"),
    )
    what = "no trap" if "decoy" in options else escape(harm) or "a trap"
    return dotted(f"**{escape(trap.name)}**", f"\\#{scene}" if scene else "not found", what)


def _exit_line(exit_: Exit, marks: list[str]) -> str:
    return dotted(
        f"{escape(exit_.name)} → {exit_.to or 'no room'}",
        exit_.secret and ("secret, found" if "found" in marks else "**secret**"),
        "open" not in marks and exit_.shut,
    )


ROOM = SceneKind(
    state=RoomState,
    card=cards.scene,
    buttons=cards.buttons,
    more_buttons=cards.exit_buttons,
    panel=panel,
    list_line=cards.list_line,
    tries={"exploring:listen": "listen", "exploring:search": "search"},
)
