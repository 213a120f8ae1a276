from typing import get_args

from discord.ext.commands import Cog, GroupCog

from bot.cogs.characters import KeepBox
from bot.cogs.encounters import corrections, influencing, meeting, panel_cards, rulings, standing
from bot.cogs.encounters.options import InfluenceOptions, ReactionOptions, ShowEncounterOptions
from bot.cogs.encounters.scene import Encounter
from bot.discord_io import (
    OUT_OF_DATE,
    Reply,
    Request,
    SharedCard,
    button,
    command,
    reply_apart,
    reply_for,
    reply_for_ruling,
)
from bot.engine import find_scene, panels
from bot.engine.cards.entries import private_card, public_card, scene_card
from bot.engine.cards.panels import list_card, panel_card
from bot.engine.edits import Edit
from rules.errors import Refusal
from rules.influence import Aim
from rules.parley import Verdict


class Parley(Cog):
    @command("Roll a creature's reaction, and post its card")
    async def reaction(self, request: Request, options: ReactionOptions) -> Reply:
        return _met(await request.write(meeting.react, options))

    @button("encounters:meet")
    async def meet_them(self, request: Request, game: int, number: int, place: str) -> Reply:
        answers = request.answers(ReactionOptions, place="outdoors" if place == "outdoors" else "dungeon")
        return _met(await request.write(meeting.meet_row, game, number, answers))

    @command("Try to befriend or provoke a creature")
    async def influence(self, request: Request, options: InfluenceOptions) -> Reply:
        return reply_for(await request.write(influencing.influence, options))

    @button("befriend", form_title="Befriend")
    async def befriend(self, request: Request, game: int, number: int) -> Reply:
        return await _influence(request, "befriend", game, number)

    @button("provoke", form_title="Provoke")
    async def provoke(self, request: Request, game: int, number: int) -> Reply:
        return await _influence(request, "provoke", game, number)

    @button("encounters:offer", form_title="Make an offer")
    async def offer(self, request: Request, game: int, number: int) -> Reply:
        return await _influence(request, "befriend", game, number, offering=True)

    @button("encounters:rule")
    async def rule_on_offer(
        self, request: Request, game: int, number: int, entry: int, verdict: str
    ) -> Reply:
        """It is on the offer's public card as well as on the panel."""
        if (known := next((each for each in get_args(Verdict) if each == verdict), None)) is None:
            raise Refusal(OUT_OF_DATE)
        result, offer = await request.write(influencing.rule_on_offer, game, number, entry, known)
        reply = Reply(private=private_card(result.secret)) if result.secret else reply_for(result)
        if request.pressed_a_panel:
            reply.update = panel_card(await request.read(panels.open_panel, game, number))
        elif offer and request.pressed_a_public_card:
            reply.shared = SharedCard(public_card(offer), result.entry.number)
        return reply


class Encounters(GroupCog, group_name="encounter", group_description="Creatures that have been met"):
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
        return reply_for_ruling(await request.write(rulings.shift_mood, game, number, -1))

    @button("better")
    async def better(self, request: Request, game: int, number: int) -> Reply:
        return reply_for_ruling(await request.write(rulings.shift_mood, game, number, 1))

    @button("mood", form_title="Set the mood")
    async def set_mood(self, request: Request, game: int, number: int) -> Reply:
        mood = request.answers(ReactionOptions).mood
        return reply_for_ruling(await request.write(rulings.set_mood, game, number, mood))

    @button("bonus", form_title="Give a save bonus")
    async def set_save_bonus(self, request: Request, game: int, number: int) -> Reply:
        bonus = request.answers(ReactionOptions).save_bonus
        return reply_for_ruling(await request.write(rulings.set_save_bonus, game, number, bonus))

    @button("morale", form_title="Check morale")
    async def check_morale(self, request: Request, game: int, number: int) -> Reply:
        score = request.answers(ReactionOptions).morale
        return reply_for_ruling(await request.write(rulings.check_morale, game, number, score))

    @button("encounters:morale-score", form_title="Set the morale score")
    async def set_morale(self, request: Request, game: int, number: int) -> Reply:
        score = request.answers(ReactionOptions).morale
        return reply_for_ruling(await request.write(rulings.set_morale, game, number, score))

    @button("encounters:undo")
    async def undo(self, request: Request, game: int, number: int, entry: int) -> Reply:
        return reply_for_ruling(await request.write(rulings.undo, game, number, entry))

    @button("undo")
    async def undo_latest(self, request: Request, game: int, number: int) -> Reply:
        """The panels that version 0.1.0 posted have this one, which names no entry."""
        return reply_for_ruling(await request.write(rulings.undo, game, number, None))

    @button("end")
    async def end(self, request: Request, game: int, number: int) -> Reply:
        return reply_for_ruling(await request.write(rulings.end, game, number))

    @button("encounters:standing")
    async def move_standing(
        self, request: Request, game: int, number: int, faction: str, steps: int, rival: int
    ) -> Reply:
        step = 1 if steps > 0 else -1
        return reply_for_ruling(await request.write(standing.move, game, number, faction, step, bool(rival)))

    @button("encounters:creature", form_title="The creature")
    async def correct_creature(self, request: Request, game: int, number: int, began_with: str) -> Reply:
        edit = Edit(request.answers(corrections.CreatureForm), began_with) if request.from_form else None
        return reply_for_ruling(await request.write(corrections.correct_creature, game, number, edit))

    @button("encounters:terms", form_title="Terms and notes")
    async def correct_terms(self, request: Request, game: int, number: int, began_with: str) -> Reply:
        edit = Edit(request.answers(corrections.TermsForm), began_with) if request.from_form else None
        return reply_for_ruling(await request.write(corrections.correct_terms, game, number, edit))

    @button("encounters:meeting", form_title="The meeting")
    async def correct_meeting(self, request: Request, game: int, number: int, began_with: str) -> Reply:
        edit = Edit(request.answers(corrections.MeetingForm), began_with) if request.from_form else None
        return reply_for_ruling(await request.write(corrections.correct_meeting, game, number, edit))

    @button("reopen")
    async def reopen(self, request: Request, game: int, number: int) -> Reply:
        return reply_for_ruling(await request.write(rulings.reopen, game, number))


def _met(met: meeting.Met) -> Reply:
    if met.briefing:
        return reply_apart(met.result, panel_cards.briefing(met.result, met.briefing))
    return reply_for(met.result)


async def _influence(request: Request, aim: Aim, game: int, number: int, *, offering: bool = False) -> Reply:
    typed, keep = request.answers(InfluenceOptions, aim=aim), bool(request.answers(KeepBox).keep)
    return reply_for(
        await request.write(influencing.influence_pressed, game, number, typed, keep, offering=offering)
    )
