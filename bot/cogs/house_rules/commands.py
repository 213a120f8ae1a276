from discord.ext.commands import GroupCog

from bot.cogs.house_rules import actions, cards, previews
from bot.cogs.house_rules.class_options import ClassOptions, class_form
from bot.cogs.house_rules.options import (
    ImportOptions,
    PasteOptions,
    ResetRulesOptions,
    SetRuleOptions,
    ShowRulesOptions,
)
from bot.discord_io import Reply, Request, button, command
from bot.engine.cards import notices
from bot.engine.cards.card import Card
from bot.engine.features import REFEREEING, Help
from config import files
from config.house import setting_named
from readers.plans import Plan, plan_file, plan_import
from readers.uploads import Source
from rules.errors import Refusal

_IMPORT_SECONDS = 15


class HouseRules(GroupCog, group_name="rules", group_description="This game's house rules and tables"):
    help_text = (
        Help(
            REFEREEING,
            "Your rules",
            "`/rules set` changes one, and `/rules class` adds a class. "
            "`/rules import` takes your own tables, from a file or pasted. "
            "They are private until "
            "`/table share`.",
        ),
    )

    @command("See the game's system, and what it has changed", private=True)
    async def show(self, request: Request, options: ShowRulesOptions) -> Reply:
        setting = setting_named(options.setting) if options.setting else None
        now = await request.read(actions.in_force)
        return Reply(private=cards.one_rule(now, setting) if setting else cards.overview(now))

    @command("Referee: change one house rule")
    async def set(self, request: Request, options: SetRuleOptions) -> None:
        await request.write(actions.set_rule, options.setting, options.value)

    @command(
        "Referee: load tables or house rules from a file, or paste them. It shows the changes first",
        private=True,
    )
    async def import_(self, request: Request, options: ImportOptions) -> Reply:
        now = await request.read(actions.rules_to_change)
        if options.file is None:
            return Reply(form=previews.paste_form())
        plan = await request.in_worker(_IMPORT_SECONDS, plan_file, now.overrides, *options.file)
        return Reply(private=await _preview(request, now, plan))

    @command("Get the house rules as a file to edit", private=True)
    async def export(self, request: Request) -> Reply:
        now = await request.read(actions.in_force)
        return Reply(
            private=cards.exported(await request.in_worker(_IMPORT_SECONDS, files.export, now.overrides))
        )

    @command("Referee: put one house rule back, drop a class or a table, or reset all but the system")
    async def reset(self, request: Request, options: ResetRulesOptions) -> Reply:
        if options.setting:
            await request.write(actions.reset_one, options.setting)
            return Reply()
        now = await request.read(actions.rules_to_change)
        return Reply(private=await _preview(request, now, actions.plan_reset(now)))

    @command("Referee: add a class to the system's, in a short form", private=True)
    async def class_(self, request: Request) -> Reply:
        return await _class_form(request)

    @button("house_rules:class")
    async def add_class(self, request: Request) -> Reply:
        if not request.from_form:
            return await _class_form(request)
        await request.write(actions.add_class, request.answers(ClassOptions))
        return Reply()

    @button("house_rules:settings")
    async def all_settings(self, request: Request) -> Reply:
        return Reply(private=cards.all_settings(await request.read(actions.in_force)))

    @button("adopt")
    async def confirm(self, request: Request, game: int, version: str, upload: str, replacing: int) -> Reply:
        await request.write(actions.confirm, actions.HeldUploadId(game, upload), version, bool(replacing))
        return Reply(update=notices.done("Done"))

    @button("house_rules:paste")
    async def paste(self, request: Request, game: int | None, upload: str | None) -> Reply:
        """Preview the tables pasted into the form, or for the Edit button, reopen the form with its text."""
        held = actions.HeldUploadId(game or 0, upload or "")
        if not request.from_form:
            _, source = await request.read(actions.held_source, held)
            return Reply(form=previews.paste_form(source, held))
        now, typed = await request.read(actions.rules_to_change), request.answers(PasteOptions)
        source = Source(typed.name or "", typed.text, pasted=True)
        earlier = held if game else None
        try:
            card = await _read_and_preview(request, now, source, earlier)
        except Refusal as refusal:
            held = await request.write(actions.hold_upload, {}, source, earlier)
            card = previews.refused_paste(str(refusal), held)
        return Reply(update=card) if request.interaction.message else Reply(private=card)

    @button("house_rules:switch")
    async def switch_columns(self, request: Request, game: int, upload: str, menu: int) -> Reply:
        now, source = await request.read(actions.held_source, held := actions.HeldUploadId(game, upload))
        switched = tuple(sorted(set(source.switched) ^ {int(request.picked)}))
        return Reply(update=await _read_and_preview(request, now, source._replace(switched=switched), held))


async def _class_form(request: Request) -> Reply:
    return Reply(form=class_form((await request.read(actions.rules_to_change)).book.system))


async def _read_and_preview(
    request: Request, now: actions.RulesInForce, source: Source, earlier: actions.HeldUploadId | None
) -> Card:
    plan = await request.in_worker(_IMPORT_SECONDS, plan_import, now.overrides, source)
    return await _preview(request, now, plan, earlier)


async def _preview(
    request: Request, now: actions.RulesInForce, plan: Plan, earlier: actions.HeldUploadId | None = None
) -> Card:
    """Hold an upload, and draw the card that asks whether to apply it."""
    source = plan.source if plan.choices or (plan.source and plan.source.pasted) else None
    return previews.preview(
        plan, now.version, await request.write(actions.hold_upload, plan.upload, source, earlier)
    )
