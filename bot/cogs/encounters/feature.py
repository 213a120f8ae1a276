from bot.cogs.encounters import (
    awaiting,
    cards,
    commands,
    events,
    influence_cards,
    panel_cards,
    queries,
    rulings,
    scene_cards,
    standing,
)
from bot.cogs.encounters.scene import Encounter
from bot.engine.cards.entries import scene_opened
from bot.engine.events import EventKind, SceneOpened
from bot.engine.registry import PLAYING, REFEREEING, Feature, Help
from bot.engine.scenes import SceneKind

FEATURE = Feature(
    cogs=(commands.Parley, commands.Encounters),
    scenes=(
        SceneKind(
            state=Encounter,
            card=scene_cards.scene,
            buttons=scene_cards.buttons,
            panel=panel_cards.panel,
            list_title="👁️ Encounters",
            list_line=scene_cards.list_line,
            look_up=standing.standings_now,
            reveal=rulings.reveal,
            tries=dict.fromkeys(("befriend", "provoke", "encounters:offer"), events.InfluenceRolled.kind),
        ),
    ),
    events=(
        EventKind(events.ReactionRolled, cards.reaction_rolled, SceneOpened, scene_opened),
        EventKind(
            events.InfluenceRolled,
            influence_cards.influence_rolled,
            events.InfluenceSummary,
            influence_cards.influence_summary,
        ),
        EventKind(
            events.OfferWaits,
            influence_cards.offer_waits,
            events.InfluenceSummary,
            influence_cards.influence_summary,
        ),
        EventKind(
            events.OfferRuledInSecret,
            influence_cards.influence_rolled,
            events.SecretRuling,
            cards.secret_ruling,
        ),
        EventKind(
            events.EncounterCorrected, cards.encounter_corrected, events.SecretRuling, cards.secret_ruling
        ),
        EventKind(events.MoraleChecked, cards.morale_checked, events.MoraleSummary, cards.morale_summary),
        EventKind(events.MoodSet, cards.mood_set, events.SecretRuling, cards.secret_ruling),
        EventKind(events.SaveBonusSet, cards.save_bonus_set, events.SecretRuling, cards.secret_ruling),
        EventKind(events.MoraleScoreSet, cards.morale_score_set, events.SecretRuling, cards.secret_ruling),
        EventKind(events.InfluenceUndone, cards.influence_undone, events.UndoSummary, cards.undo_summary),
        EventKind(events.EncounterRuled, cards.encounter_ruled),
        EventKind(events.EncounterRevealed, cards.encounter_revealed),
    ),
    tables=queries.metadata,
    awaiting=awaiting.waiting_offers,
    help=(
        Help(
            PLAYING,
            "Creatures",
            "`/reaction creature:Goblins` rolls a mood. "
            "Press Befriend, Provoke or Offer, or use `/influence`. "
            "You get one try in all.",
        ),
        Help(
            REFEREEING,
            "Creatures",
            "`/reaction` takes `stats` pasted from a book, `place` for surprise and distance, and `secret`. "
            "`/morale` checks morale.",
        ),
        Help(
            "Parley",
            "Offers",
            "Offer coin, food, goods, help or news. The referee rules on it, unless they gave `/reaction` "
            "its terms: `wants`, `scorns`, `best` or `mindless`.",
        ),
    ),
)
