"""The Referee panel, and the lists of scenes."""

from bot.cards import encounters, traps
from bot.cards.card import PURPLE, TONES, Button, Card, Menu, press
from bot.cards.entries import brief
from bot.cards.text import clip, dotted, escape, lines_within, stacked
from bot.play.panels import EncounterSecrets, Listed, Panel, TrapSecrets


def panel(view: Panel) -> Card:
    sight, secrets = view.sight, view.secrets
    card = Card(
        f"⚖️ {escape(sight.name)}", PURPLE, author="Referee panel", footer=f"#{sight.number}", secret=True
    )

    def row(*offers: tuple[str, str, bool]) -> list[Button]:
        return [
            Button(label, press(action, sight.game, sight.number)) for label, action, shown in offers if shown
        ]

    if isinstance(secrets, TrapSecrets):
        trap = secrets.state
        card.working = traps.numbers_words(trap.set, secrets.damage)
        card.text = f"The players know: *{traps.known(sight)[1]}*"
        if secrets.notes:
            card.text += f"\n**Notes:** {escape(secrets.notes)}"
        rows = [
            row(
                ("Inspect", "inspect", True),
                ("Re-arm", "rearm", sight.status != "decoy"),
                ("Remove", "remove", sight.open),
                ("Reveal", "unveil", not trap.revealed),
            )
        ]
    else:
        state, live = secrets.state, sight.open
        card.working = _encounter_line(secrets)
        card.text = "The players can't see the mood." if state.secret else ""
        card.fields.append((f"Mood on {escape(secrets.table.name)}", encounters.track(secrets.mood)))
        rows = [
            row(("Worse", "worse", live), ("Better", "better", live), ("Set mood", "mood", live)),
            row(("Save bonus", "bonus", live), ("Morale", "morale", live), ("Inspect", "inspect", True)),
            row(
                ("Undo influence", "undo", live and state.undo is not None),
                ("Reveal", "unveil", state.secret),
                ("End encounter", "end", live),
                ("Reopen", "reopen", not live),
            ),
        ]
    card.rows += rows
    if view.history:
        card.fields.append(("Latest", lines_within([brief(told) for told in reversed(view.history)], 1_024)))
    if view.tries and sight.open:
        choices = [
            (clip(f"{who}: {action} (#{entry})", 100), str(entry)) for entry, who, action in view.tries
        ]
        card.rows.append(
            Menu(
                "Grant another try", press("grant", sight.game, sight.number), [("Everybody", "0"), *choices]
            )
        )
    return card


def listing(kind: str, found: list[Listed]) -> Card:
    starts = "/trap set" if kind == "trap" else "/reaction"
    text = lines_within([_line(each) for each in found], 3_900) or f"None yet. `{starts}` makes one."
    card = Card("🪤 Traps" if kind == "trap" else "👁️ Encounters", PURPLE, text=text, secret=True)
    if found:
        card.footer = f"/{kind} show brings a card back. Type a name there to find an older one."
    return card


def _line(each: Listed) -> str:
    sight, secrets = each.sight, each.secrets
    if sight.kind == "trap":
        emoji, known, _ = traps.STATUS[sight.status]
        known = traps.numbers_words(secrets.state.set) if isinstance(secrets, TrapSecrets) else known
    elif mood := secrets.mood if isinstance(secrets, EncounterSecrets) else sight.mood:
        emoji, known = TONES[mood.band.tone][0], encounters.mood_words(mood) + " 🔒" * (sight.mood is None)
    else:
        emoji, known = "👁️", "mood unknown"
    return dotted(
        f"`#{sight.number}` {emoji} **{escape(sight.name)}**", known, None if sight.open else "over"
    )


def _encounter_line(secrets: EncounterSecrets) -> str:
    state, mood = secrets.state, secrets.mood
    passes = f", passed {state.passes}" if state.passes else ""
    return stacked(
        f"{TONES[mood.band.tone][0]} **{encounters.mood_words(mood)}**, at {mood.number}",
        dotted(
            f"It {encounters.save_words(state.save, state.save_bonus)}",
            state.morale and f"morale {state.morale}{passes}",
        ),
    )
