"""A group plays at random in three channels, with old cards and second characters.

Whatever they do, no reply may contradict the database, and a try that is granted can be used.
"""

import asyncio
import json
import re
from contextlib import AsyncExitStack
from itertools import count

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test
from simcord.results import ResponseMessage

from config.defaults import shipped
from tests.table import REFUSED, filled_in, labels, seated, text

NAMES = {"trap": ["Chest", "Iron chest", "Pit"], "encounter": ["Goblins", "Goblin king", "Ogre"]}
COMMANDS = {"trap": ("disarm", {}), "encounter": ("influence", {"aim": "provoke"})}
FORMS = {"dex": "12", "charisma": "12", "mood": "4", "save_bonus": "1", "morale": "7", "precaution": "Gloves"}
FORMS |= {"class_": ["elf"], "offer": ["food"], "wants": "food", "faction": "Horde"}
players = st.sampled_from(["mira", "brand"])
places = st.sampled_from([0, 0, 0, 1, 2])
picks = st.integers(0, 99)
kinds = st.sampled_from(list(NAMES))


class Group(RuleBasedStateMachine):
    def __init__(self, folder, workers, checked):
        super().__init__()
        self.runner, self.exits, self.checked = asyncio.Runner(), AsyncExitStack(), checked
        self.run = self.runner.run
        self.table = table = self.run(self.exits.enter_async_context(seated(folder, workers)))
        self.run(table.start())
        self.run(table.do(table.mira, "character set", name="Pip", class_="elf", dexterity=14, charisma=9))
        self.channels = [table.channel, table.thread(), self.run(table.den())]
        self.last_card = {}  # by channel and kind: the scene whose card the channel saw last
        self.seen = set(self.messages())
        for kind in NAMES:
            self.make(kind, 0, False, 0)

    def teardown(self):
        self.run(self.exits.aclose())
        self.runner.close()

    # The rules below are what the group does.

    @rule(kind=kinds, pick=picks, flag=st.booleans(), place=places)
    def make(self, kind, pick, flag, place):
        name = NAMES[kind][pick % 3]
        if kind == "trap":
            self.slash(
                "ref", place, "trap set", name=name, trap_level=9, **{("open", "decoy")[pick % 2]: flag}
            )
        else:
            self.slash("ref", place, "reaction", creature=name, secret=flag)

    @rule(who=players | st.just("ref"), kind=kinds, pick=picks, place=places)
    def show(self, who, kind, pick, place):
        self.slash(who, place, f"{kind} show", **{"name" if kind == "trap" else kind: NAMES[kind][pick % 3]})

    @rule(who=players, kind=kinds, place=places)
    def act_without_naming(self, who, kind, place):
        current, (command, options) = self.last_card.get((self.channels[place].id, kind)), COMMANDS[kind]
        was_active = current and self.scene(current)["active"]
        if (scenes := self.slash(who, place, command, **options)) and was_active:
            assert scenes == [current]
            self.checked.add("current scene")

    @rule(
        who=players,
        kind=kinds,
        typed=st.sampled_from(["chest", "gob", "Ogre", "Pit", "#7 pit"]),
        place=places,
    )
    def act_by_name(self, who, kind, typed, place):
        command, options = COMMANDS[kind]
        for scene in self.slash(who, place, command, **{kind: typed}, **options):
            assert scene is None or self.scene(scene)["name"].lower() == typed.lower().removeprefix("#7 ")

    @rule(character=st.sampled_from(["Pip", "Mira", "Brand"]), kind=kinds, place=places)
    def referee_rolls_for(self, character, kind, place):
        command, options = COMMANDS[kind]
        self.slash("ref", place, command, character=character, **options)

    @rule(name=st.sampled_from(["Mira", "Pip"]))
    def change_character(self, name):
        self.slash("mira", 0, "character use", name=name)

    @rule(who=players | st.just("ref"), card=picks, button=picks)
    def press_any_button(self, who, card, button):
        person = getattr(self.table, who)
        shown = [
            each
            for _, each in sorted(self.messages().items())
            if each.components and each.visible_to(person.id)
        ]
        message = ResponseMessage(self.table.env, shown[-1 - card % len(shown)])
        offered = [
            item["label"] for row in message.components for item in row["components"] if "label" in item
        ]
        if offered:
            self.step(who, person.click(message, label=offered[button % len(offered)]))

    @rule(scene=picks, button=picks, place=places)
    def rule_from_a_panel(self, scene, button, place):
        numbers = self.table.sql("SELECT number FROM scenes")
        panel = self.forge("ref", f"panel:{self.table.game}:{numbers[scene % len(numbers)][0]}", place)
        offered = [label for label in labels(panel) if label != "Grant another try"]
        self.step("ref", self.table.ref.click(panel.response, label=offered[button % len(offered)]))

    @precondition(lambda self: self.open_tries())
    @rule(pick=picks)
    def grant_and_use(self, pick):
        table, found = self.table, self.open_tries()
        scene, entry, action, user = found[pick % len(found)]
        self.step("ref", table.forge(table.ref, f"grant:{table.game}:{scene}", pick=entry))
        button = "befriend" if action == "influence" else action
        result = self.forge("mira" if user == table.mira.id else "brand", f"{button}:{table.game}:{scene}", 0)
        assert REFUSED not in text(result), text(result)
        self.checked.add("granted try")

    # The methods below do one thing, and hold its replies against the database.

    def slash(self, who, place, command, **options):
        """Run a command, and return the scene of each entry that it logged."""
        (last,) = self.table.sql("SELECT max(number) FROM entries")[0]
        self.step(who, self.table.do(getattr(self.table, who), command, at=self.channels[place], **options))
        return [row[0] for row in self.table.sql("SELECT scene FROM entries WHERE number > ?", last)]

    def forge(self, who, custom_id, place):
        return self.step(who, self.table.forge(getattr(self.table, who), custom_id, self.channels[place]))

    def step(self, who, act):
        table, person, before = self.table, getattr(self.table, who), self.state()
        result = self.run(act)
        if result.modal:
            fields = [row["component"]["custom_id"] for row in result.modal["components"]]
            answers = filled_in(result) | {key: value for key, value in FORMS.items() if key in fields}
            result = self.run(table.fill(person, result, **answers))
        said = text(result)
        assert "go through" not in said
        if REFUSED in said or "❓ Which" in said:
            assert self.state() == before, said
        if over := re.search(r"\\#(\d+)\) (has been removed|has already gone off|is over|was a decoy)", said):
            assert not self.scene(int(over[1]))["active"]
            self.checked.add("over")
        if tried := re.search(r"one try, as \\#(\d+)", said):
            ((scene,),) = table.sql(
                "SELECT scene FROM tries WHERE entry = ? AND user = ?", int(tried[1]), person.id
            )
            assert self.scene(scene)["active"]
            self.checked.add("already tried")
        for id_, stored in sorted(self.messages().items()):
            if id_ not in self.seen:
                self.seen.add(id_)
                self.check_card(ResponseMessage(table.env, stored), stored.channel_id)
        return result

    def check_card(self, message, channel):
        ids = [item["custom_id"] for row in message.components for item in row["components"]]
        panel = next((each for each in ids if each.startswith("panel:")), None)
        if message.ephemeral or panel is None or "Forged" in labels(message):
            return
        number = int(panel.rpartition(":")[2])
        scene, title, said = self.scene(number), message.embeds[0].title, text(message)
        self.last_card[channel, scene["kind"]] = number
        assert scene["name"] in said
        assert (len(ids) > 1) == bool(scene["active"])
        if scene["kind"] == "encounter":
            moods = re.findall(r"\u00a0(\d)\u00a0", said)
            assert moods in ([[]] if scene["secret"] else [[], [str(scene["mood"])]])
            if moods:
                assert shipped().reactions["d6"].band(scene["mood"]).name.lower() in said.lower()
                self.checked.add("mood")
            return
        for words, status in (
            ("Trap removed", "removed"),
            ("Trap triggered", "sprung"),
            ("Found a trap", "found"),
        ):
            assert words not in title or scene["status"] == status
        assert "Still armed" not in title or (scene["active"] and not scene["numbers"]["decoy"])
        if re.search(r"If there is a trap|may be trapped", message.embeds[0].description or ""):
            assert scene["status"] == "unknown"
            assert not scene["public_dice"]
            self.checked.add("unknown trap")

    def messages(self):
        return {
            id_: each for channel in self.table.env.backend.messages.values() for id_, each in channel.items()
        }

    def state(self):
        return self.table.rows("scenes", "tries", "in_use", "characters", "entries", "factions")

    def scene(self, number):
        query = "SELECT kind, active, user_text, state FROM scenes WHERE number = ?"
        ((kind, active, user_text, state),) = self.table.sql(query, number)
        return {"kind": kind, "active": active, **json.loads(user_text), **json.loads(state)}

    def open_tries(self):
        return self.table.sql(
            "SELECT scene, entry, action, user FROM tries JOIN scenes ON scene = number WHERE active"
        )


def test_an_untidy_group(tmp_path, workers):
    folders, checked = count(), set()
    run_state_machine_as_test(
        lambda: Group(tmp_path / str(next(folders)), workers, checked),
        settings=settings(max_examples=25, stateful_step_count=50, phases=[Phase.generate]),
    )
    assert checked == {"current scene", "granted try", "over", "already tried", "mood", "unknown trap"}
