"""What only the referee sees of an encounter: the reply to `/reaction`, and the panel."""

from bot.cogs import factions
from bot.cogs.encounters import scene_cards
from bot.cogs.encounters.events import InfluenceRolled
from bot.cogs.encounters.meeting import Briefing
from bot.cogs.encounters.scene import Encounter, PublicEncounter
from bot.cogs.encounters.scene_cards import (
    arrival_fields,
    mood_track,
    mood_words,
    offer_buttons,
    offers_words,
    save_words,
)
from bot.cogs.encounters.standing import StandingsNow
from bot.engine.cards.card import TONES, Button, Card, custom_id
from bot.engine.cards.entries import private_card, referee_button
from bot.engine.cards.panels import panel_row
from bot.engine.cards.text import clip, dotted, escape, lines_within, plural, prose, signed, stacked
from bot.engine.scenes import PublicScene, SceneKind, SecretScene
from bot.engine.views import Recorded
from rules.stat_lines import StatLine

_FORMS = (
    ("Edit creature", "encounters:creature"),
    ("Terms and notes", "encounters:terms"),
    ("Edit meeting", "encounters:meeting"),
)


def briefing(recorded: Recorded, told: Briefing) -> Card:
    """Draw the referee's private copy of a reaction, with all that its public card leaves out."""
    card, text = private_card(recorded.secret or recorded.entry), told.secrets.state.user_text
    faction = (
        told.standing is not None
        and f"{escape(text.faction)}: standing {factions.standing_words(told.standing)}"
    )
    fields = {
        "Only you see this": stacked(_numbers(told.secrets), _terms(told.secrets), faction or None),
        "Read from the stat line": _stat_line_words(told.line) if told.line else "",
        "⚠️ To check": lines_within([prose(each) for each in told.doubts], 1_000),
        "Last dealings": stacked(*map(factions.dealing_line, told.last_dealings)),
        "Notes": escape(text.notes),
    }
    card.fields += [(name, words) for name, words in fields.items() if words]
    assert recorded.entry.scene
    card.rows, card.secret = [[referee_button(recorded.entry.scene)]], True
    return card


def panel(encounter: PublicScene[PublicEncounter], secrets: SecretScene[Encounter], card: Card) -> None:
    state, book, text = secrets.state, secrets.book, secrets.state.user_text
    mood = state.mood_in(book)
    card.working = stacked(
        f"{TONES[mood.band.tone].emoji} **{mood_words(mood)}**, at {mood.number}",
        dotted(state.count and f"{state.count:,} of them", escape(text.faction)),
        _numbers(secrets),
        _terms(secrets),
        offers_words(state.verdicts),
    )
    card.text = stacked(
        "The players can't see the mood." if state.secret else "",
        text.notes and f"**Notes:** {escape(text.notes)}",
        text.stats and f"**Stat line:** {clip(escape(text.stats), 2_000)}",
    )
    card.fields += [
        (f"Mood on {escape(book.reactions[state.table].name)}", mood_track(mood)),
        *arrival_fields(state.arrival),
    ]
    if text.doubts:
        card.fields.append(("⚠️ To check", lines_within([prose(each) for each in text.doubts], 700)))
    card.rows += _rows(encounter, state)
    if encounter.active and state.waiting:
        first = state.waiting[0]
        card.fields.append(
            (
                f"An offer of {first.offer} waits",
                f"It is \\#{first.entry}. Answer it with Wanted, Neither, Scorned, Accept or Refuse.",
            )
        )
        card.rows.append(offer_buttons(encounter, first.entry, book.house.offer_bonus))
    elif secrets.looked_up:
        _add_standings(card, encounter, text.faction, secrets.looked_up)


def _rows(encounter: PublicScene[PublicEncounter], state: Encounter) -> list[list[Button]]:
    active, undo = encounter.active, []
    if active and state.undo:
        undo = [
            Button(
                "Undo influence",
                custom_id("encounters:undo", encounter.game, encounter.number, state.undo[0]),
            )
        ]
    moods = ("Worse", "worse"), ("Better", "better"), ("Set mood", "mood"), ("Save bonus", "bonus")
    return [
        panel_row(encounter, *((label, name, active) for label, name in moods)) + undo,
        panel_row(
            encounter,
            ("Morale", "morale", active),
            ("Change morale score", "encounters:morale-score", active and state.morale is not None),
            ("Reveal", "unveil", state.secret),
            ("End encounter", "end", active),
            ("Reopen", "reopen", not active),
        ),
        [
            *(
                Button(label, custom_id(name, encounter.game, encounter.number, None))
                for label, name in _FORMS
            ),
            *panel_row(encounter, ("Refresh", "inspect", True)),
        ],
    ]


def _add_standings(
    card: Card, encounter: PublicScene[PublicEncounter], faction: str, standings: StandingsNow
) -> None:
    lines = stacked(
        f"{escape(faction or 'Theirs')}: {factions.standing_words(standings.own)}",
        None if standings.rivals is None else f"Their rival: {factions.standing_words(standings.rivals)}",
    )
    card.fields.append(
        ("Their standing is now" if standings.has_moved else "Does this change their standing?", lines)
    )
    choices = [("Standing +1", 1, 0), ("Standing −1", -1, 0)]
    if standings.rivals is not None:
        choices += [("+1, and rival −1", 1, 1), ("−1, and rival +1", -1, 1)]
    if not standings.has_moved:
        ids = encounter.game, encounter.number, standings.faction
        card.rows.append(
            [
                Button(label, custom_id("encounters:standing", *ids, *how), "primary")
                for label, *how in choices
            ]
        )


def _numbers(secrets: SecretScene[Encounter]) -> str:
    state = secrets.state
    morale = (
        f"Wisdom {state.wisdom:+}"
        if secrets.book.system.morale_by_wisdom
        else state.morale and f"morale {state.morale}"
    )
    passes = f", {plural(state.passes, 'check')} passed" if state.passes else ""
    return dotted(save_words(state.save, state.save_bonus), morale and f"{morale}{passes}")


def _terms(secrets: SecretScene[Encounter]) -> str:
    terms, table = secrets.state.terms, secrets.book.reactions[secrets.state.table]
    words = dotted(
        terms.mindless and "mindless",
        terms.wants and f"wants {', '.join(terms.wants)}",
        terms.scorns and f"scorns {', '.join(terms.scorns)}",
        terms.best is not None and f"at best {escape(table.band(terms.best).name.lower())} ({terms.best})",
    )
    return words[:1].upper() + words[1:]


def _stat_line_words(line: StatLine) -> str:
    save = line.save
    return dotted(
        escape(line.name),
        f"number {line.count or 1}"
        + (f", or {line.count_outdoors} outdoors" if line.count_outdoors not in (None, line.count) else ""),
        line.hit_dice is not None and (f"{line.hit_dice} HD" if line.hit_dice else "under 1 HD"),
        f"morale {line.morale}" if line.morale else "no morale",
        (f"save {save.number}" if save.number else f"saves as {save.class_} {save.level or ''}".strip())
        if save
        else "no printed save",
        line.wisdom is not None and f"Wisdom {signed(line.wisdom)}",
    )


ENCOUNTER = SceneKind(
    state=Encounter,
    card=scene_cards.scene,
    buttons=scene_cards.buttons,
    panel=panel,
    list_title="👁️ Encounters",
    list_line=scene_cards.list_line,
    tries=dict.fromkeys(("befriend", "provoke", "encounters:offer"), InfluenceRolled.kind),
)
