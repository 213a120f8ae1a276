from discord.ext.commands import GroupCog

from bot.cogs.keys import actions, cards, editing, jobs
from bot.cogs.keys.finding import find_key
from bot.cogs.keys.options import EditKeyOptions, ImportKeyOptions, KeyOptions, RoomForm
from bot.discord_io import Reply, Request, button, command
from bot.engine.cards.card import Card
from bot.engine.features import DELVING, Help

_READING_SECONDS = 15


class Keys(GroupCog, group_name="key", group_description="The referee's prepared dungeons"):
    help_text = (
        Help(
            DELVING,
            "The key",
            "`/key sample` is a dungeon that is ready to play. `/key import` reads your own notes, or text "
            "copied from a module. All of it is private except block quotes.",
        ),
    )

    @command("Referee: load your notes, or a module's text. It shows what it understood first", private=True)
    async def import_(self, request: Request, options: ImportKeyOptions) -> Reply:
        validators = await request.read(actions.validators_for_the_game)
        parsed = await request.in_worker(_READING_SECONDS, jobs.read_file, validators, *options.file)
        parsed = parsed._replace(name=options.key or parsed.name)
        return Reply(private=cards.preview(parsed, await request.write(actions.hold, parsed)))

    @command("Referee: add a ten-room dungeon that is ready to play", private=True)
    async def sample(self, request: Request) -> Reply:
        await request.read(actions.listed)
        parsed = await request.in_worker(_READING_SECONDS, jobs.read_sample)
        return Reply(private=cards.ready(await request.write(actions.add_sample, parsed), parsed.source))

    @command("Referee: list this game's keys", private=True)
    async def list(self, request: Request) -> Reply:
        return Reply(private=cards.listed(await request.read(actions.listed)))

    @command("Referee: change one room in a form", private=True)
    async def edit(self, request: Request, options: EditKeyOptions) -> Reply:
        return Reply(form=editing.form_for(await request.read(editing.passage_named, options)))

    @command("Referee: get a key as a file", private=True)
    async def export(self, request: Request, options: KeyOptions) -> Reply:
        name, source = await request.read(actions.name_and_source, options.key)
        return Reply(
            private=cards.exported(name, await request.in_worker(_READING_SECONDS, jobs.export, name, source))
        )

    @command("Referee: delete a key. It asks first", private=True)
    async def delete(self, request: Request, options: KeyOptions) -> Reply:
        return Reply(private=cards.ask_to_delete(await request.read(find_key, options.key, asks=True)))

    @button("keys:import")
    async def confirm_import(self, request: Request, game: int, upload: str) -> Reply:
        parsed = await request.read(actions.load_held, game, upload)
        return Reply(update=cards.ready(await request.write(actions.confirm, upload, parsed)))

    @button("keys:edit")
    async def edit_room(self, request: Request, game: int, key: int, room: str, checksum: str) -> Reply:
        """Open the form that edits a room, from the room's panel, or save what was typed in that form."""
        if not request.from_form:
            return Reply(form=editing.form_for(await request.read(editing.passage_of, game, key, room)))
        typed = request.answers(RoomForm).whole
        return Reply(private=await _save_edit(request, game, key, room, checksum, typed))

    @button("keys:delete")
    async def confirm_deletion(self, request: Request, game: int, key: int) -> Reply:
        return Reply(update=cards.deleted(await request.write(actions.delete, game, key)))


async def _save_edit(request: Request, game: int, key: int, room: str, checksum: str, typed: str) -> Card:
    passage = await request.read(editing.passage_of, game, key, room)
    editing.require_unchanged(passage, checksum)
    validators = await request.read(actions.validators_for_the_game)
    parsed = await request.in_worker(
        _READING_SECONDS, jobs.read_text, validators, passage.key.name, passage.source_with(typed)
    )
    await request.write(editing.save, passage, parsed)
    first = len(passage.before)
    return cards.edited(parsed, room, range(first, first + typed.count("\n") + 1))
