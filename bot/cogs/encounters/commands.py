from typing import get_args

from discord.ext.commands import Cog, GroupCog

from bot.cogs.characters import KeepBox
from bot.cogs.encounters import corrections, influencing, meeting, morale, panel_cards, rulings, standing
from bot.cogs.encounters.options import InfluenceOptions, MoraleOptions, ReactionOptions, ShowEncounterOptions
from bot.cogs.encounters.scene import Encounter
from bot.discord_io import (
    OUT_OF_DATE,
    Reply,
    Request,
    SharedCard,
    button,
    command,
)
from bot.engine import find_scene, panels
from bot.engine.cards.entries import private_card, public_card, scene_card
from bot.engine.cards.panels import list_card, panel_card
from bot.engine.edits import Edit
from bot.engine.features import PLAYING, REFEREEING, Help
from bot.engine.views import Secret
from rules.errors import Refusal
from rules.influence import Aim
from rules.parley import Verdict


class Parley(Cog):
    is_basic = True
    help_text = (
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
    )

    @command("Roll a creature's reaction, and post its card")
    async def reaction(self, request: Request, options: ReactionOptions) -> Reply:
        return _reply_with_briefing(await request.write(meeting.react, options))

    @button("encounters:meet")
    async def meet_them(self, request: Request, game: int, number: int, place: str) -> Reply:
        answers = request.answers(ReactionOptions, place="outdoors" if place == "outdoors" else "dungeon")
        return _reply_with_briefing(await request.write(meeting.meet_row, game, number, answers))

    @command("Try to befriend or provoke a creature")
    async def influence(self, request: Request, options: InfluenceOptions) -> None:
        await request.write(influencing.influence, options)

    @command("Check morale: a score, the encounter here, or a retainer's loyalty")
    async def morale(self, request: Request, options: MoraleOptions) -> Reply:
        await request.write(morale.check_typed, options)
        return Reply(shows_secret=True)

    @button("befriend", form_title="Befriend")
    async def befriend(self, request: Request, game: int, number: int) -> None:
        await _influence(request, "befriend", game, number)

    @button("provoke", form_title="Provoke")
    async def provoke(self, request: Request, game: int, number: int) -> None:
        await _influence(request, "provoke", game, number)

    @button("encounters:offer", form_title="Make an offer")
    async def offer(self, request: Request, game: int, number: int) -> None:
        await _influence(request, "befriend", game, number, offering=True)

    @button("encounters:rule")
    async def rule_on_offer(
        self, request: Request, game: int, number: int, entry: int, verdict: str
    ) -> Reply:
        """Rule on an offer. The button is on the offer's public card as well as on the panel."""
        if (known := next((each for each in get_args(Verdict) if each == verdict), None)) is None:
            raise Refusal(OUT_OF_DATE)
        shown, version = await request.write(influencing.rule_on_offer, game, number, entry, known)
        reply = Reply(private=private_card(shown) if isinstance(shown, Secret) else None)
        if request.pressed_a_panel:
            reply.update = panel_card(await request.read(panels.open_panel, game, number))
        elif request.pressed_a_public_card and not isinstance(shown, Secret):
            reply.shared = SharedCard(public_card(shown), version)
        return reply


class Encounters(GroupCog, group_name="encounter", group_description="Creatures that have been met"):
    is_basic = True

    @command("List the encounters here", private=True)
    async def list(self, request: Request) -> Reply:
        return Reply(private=list_card(await request.read(panels.listed, Encounter)))

    @command("Bring an encounter's card back")
    async def show(self, request: Request, options: ShowEncounterOptions) -> Reply:
        return Reply(
            scene_card(await request.write(find_scene.show, Encounter, "encounter", options.encounter))
        )

    @button("worse")
    async def worse(self, request: Request, game: int, number: int) -> Reply:
        return await request.rule(rulings.shift_mood, game, number, -1)

    @button("better")
    async def better(self, request: Request, game: int, number: int) -> Reply:
        return await request.rule(rulings.shift_mood, game, number, 1)

    @button("mood", form_title="Set the mood")
    async def set_mood(self, request: Request, game: int, number: int) -> Reply:
        mood = request.answers(ReactionOptions).mood
        return await request.rule(rulings.set_mood, game, number, mood)

    @button("bonus", form_title="Give a save bonus")
    async def set_save_bonus(self, request: Request, game: int, number: int) -> Reply:
        bonus = request.answers(ReactionOptions).save_bonus
        return await request.rule(rulings.set_save_bonus, game, number, bonus)

    @button("morale", form_title="Check morale")
    async def check_morale(self, request: Request, game: int, number: int) -> Reply:
        score = request.answers(ReactionOptions).morale
        return await request.rule(rulings.check_morale, game, number, score)

    @button("encounters:morale-score", form_title="Set the morale score")
    async def set_morale(self, request: Request, game: int, number: int) -> Reply:
        score = request.answers(ReactionOptions).morale
        return await request.rule(rulings.set_morale, game, number, score)

    @button("encounters:undo")
    async def undo(self, request: Request, game: int, number: int, entry: int) -> Reply:
        return await request.rule(rulings.undo, game, number, entry)

    @button("end")
    async def end(self, request: Request, game: int, number: int) -> Reply:
        return await request.rule(rulings.end, game, number)

    @button("encounters:standing")
    async def move_standing(
        self, request: Request, game: int, number: int, faction: str, steps: int, rival: int
    ) -> Reply:
        step = 1 if steps > 0 else -1
        return await request.rule(standing.move, game, number, faction, step, bool(rival))

    @button("encounters:creature", form_title="The creature")
    async def correct_creature(self, request: Request, game: int, number: int, began_with: str) -> Reply:
        edit = Edit(request.answers(corrections.CreatureForm), began_with) if request.from_form else None
        return await request.rule(corrections.correct_creature, game, number, edit)

    @button("encounters:terms", form_title="Terms and notes")
    async def correct_terms(self, request: Request, game: int, number: int, began_with: str) -> Reply:
        edit = Edit(request.answers(corrections.TermsForm), began_with) if request.from_form else None
        return await request.rule(corrections.correct_terms, game, number, edit)

    @button("encounters:meeting", form_title="The meeting")
    async def correct_meeting(self, request: Request, game: int, number: int, began_with: str) -> Reply:
        edit = Edit(request.answers(corrections.MeetingForm), began_with) if request.from_form else None
        return await request.rule(corrections.correct_meeting, game, number, edit)

    @button("reopen")
    async def reopen(self, request: Request, game: int, number: int) -> Reply:
        return await request.rule(rulings.reopen, game, number)


def _reply_with_briefing(met: meeting.Met) -> Reply:
    return Reply(private=panel_cards.briefing(met.recorded, met.briefing) if met.briefing else None)


async def _influence(request: Request, aim: Aim, game: int, number: int, *, offering: bool = False) -> None:
    typed, keep = request.answers(InfluenceOptions, aim=aim), bool(request.answers(KeepBox).keep)
    await request.write(influencing.influence_pressed, game, number, typed, keep, offering=offering)
