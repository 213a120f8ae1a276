import asyncio

from discord.ext.commands import GroupCog

from bot.cogs.house_rules import actions, cards
from bot.cogs.house_rules.options import ImportOptions, ResetRulesOptions, SetRuleOptions, ShowRulesOptions
from bot.discord_io import Reply, Request, button, command, reply_for
from bot.engine.cards import notices
from config import files
from config.house import setting_named
from config.plans import Plan, plan_import

_IMPORT_SECONDS = 15


class HouseRules(GroupCog, group_name="rules", group_description="This game's house rules and tables"):
    @command("See the house rules in force", private=True)
    async def show(self, request: Request, options: ShowRulesOptions) -> Reply:
        setting = setting_named(options.setting) if options.setting else None
        now = await request.read(actions.in_force)
        return Reply(private=cards.one_rule(now, setting) if setting else cards.all_rules(now))

    @command("Referee: change one house rule")
    async def set(self, request: Request, options: SetRuleOptions) -> Reply:
        return reply_for(await request.write(actions.set_rule, options.setting, options.value))

    @command("Referee: load house rules or a table from a file. It shows the changes first", private=True)
    async def import_(self, request: Request, options: ImportOptions) -> Reply:
        now = await request.read(actions.before_changing)
        worker, file = request.services.workers.calculations, options.file
        plan = await worker.run(_IMPORT_SECONDS, plan_import, now.overrides, file.name, file.data)
        return await _preview(request, now, plan)

    @command("Get the house rules as a file to edit", private=True)
    async def export(self, request: Request) -> Reply:
        now = await request.read(actions.in_force)
        return Reply(private=cards.exported(await asyncio.to_thread(files.export, now.overrides)))

    @command("Referee: put one house rule back, drop a table, or reset everything")
    async def reset(self, request: Request, options: ResetRulesOptions) -> Reply:
        if options.setting:
            return reply_for(await request.write(actions.reset_one, options.setting))
        now = await request.read(actions.before_changing)
        return await _preview(request, now, await asyncio.to_thread(actions.plan_reset, now))

    @button("adopt")
    async def confirm(self, request: Request, game: int, version: str, digest: str, replacing: int) -> Reply:
        reply = reply_for(await request.write(actions.confirm, game, version, digest, bool(replacing)))
        reply.update = notices.done("Done")
        return reply


async def _preview(request: Request, now: actions.RulesInForce, plan: Plan) -> Reply:
    game, digest = await request.write(actions.hold_upload, plan.upload)
    return Reply(private=cards.preview(plan, game, now.version, digest))
