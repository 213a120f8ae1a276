"""An action has one copy of each scene, and its subscribers hear of its events."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.cogs.encounters import meeting
from bot.cogs.encounters.options import ReactionOptions
from bot.cogs.encounters.scene import Encounter
from bot.engine import find_scene
from bot.store import scenes
from bot.store.scenes import SceneFilter
from tests.dice import rolls
from tests.store import act
from tests.table import text


def first_encounter(context):
    return find_scene.load_by_number(context, Encounter, context.game.id, 1)


async def test_changes_made_through_two_loads_of_a_scene_are_both_kept(store):
    def change_twice(context):
        one, other = first_encounter(context), first_encounter(context)
        one.change(replace(one.state, morale=9))
        other.change(replace(other.state, save_bonus=3))

    await act(store, meeting.react, ReactionOptions())
    await act(store, change_twice)
    state = await act(store, lambda context: first_encounter(context).state)
    assert state.morale == 9
    assert state.save_bonus == 3


async def test_a_search_for_scenes_sees_what_the_action_has_changed(store):
    def end_and_search(context):
        scene = first_encounter(context)
        scene.change(scene.state, active=False)
        return find_scene.newest(context, Encounter, SceneFilter(active=True), 5)

    await act(store, meeting.react, ReactionOptions())
    assert await act(store, end_and_search) == []


@pytest.fixture
def calls(monkeypatch):
    """Counts how often each scene is read by its number, and how often it is written."""
    counts = Counter()

    def count(name, kind, number_of):
        def counted(tx, *args):
            counts[kind, number_of(*args)] += 1
            return real(tx, *args)

        real = getattr(scenes, name)
        monkeypatch.setattr(scenes, name, counted)

    count("one", "read", lambda game, number: number)
    count("add", "written", lambda row: row.number)
    count("save", "written", lambda row: row.number)
    return counts


async def test_going_through_a_door_reads_and_writes_each_scene_once(table, calls):
    key = "## 1. Porch\nDoor: Arch to 2\nThing: Urn\n## 2. Hall\n3 goblins: AC 6, HD 1, ML 7\nThing: Box\n"
    await table.delve(key, roam=True)
    calls.clear()
    await table.tap(table.mira, "Arch")
    assert len({number for kind, number in calls if kind == "written"}) == 6
    assert set(calls.values()) == {1}


async def test_the_clock_hears_of_a_search_for_traps(table):
    await table.start()
    await table.do(table.ref, "delve start", every=0)
    chest, door = [await table.post("trap set", name=name) for name in ("Chest", "Door")]
    assert "Turn 2" not in text(await table.press(table.mira, chest, "Search", rolls(find_trap=100)))
    assert "Turn 2" in text(await table.press(table.mira, door, "Search", rolls(find_trap=100)))
