"""This version reads back the rules that an earlier one shipped."""

import json

from config.defaults import current_defaults, saved_defaults, shipped


def test_todays_defaults_come_back_the_same():
    assert saved_defaults(current_defaults().body).book == shipped()


def test_old_values_stay_while_names_come_and_go():
    then = json.loads(current_defaults().body)
    settings, numbers = then["sections"]["settings"], then["data"]["numbers"]
    settings |= {"tries": "party", "since_removed": "yes"}
    numbers |= {"since_removed": 1, "surprise_in_6": 3}
    classic = then["systems"]["classic"]
    classic["loyalty"] = {"3": 5}
    del (
        settings["steps"],
        classic["saves"],
        then["systems"]["shadowdark"],
        then["sections"]["reactions"]["bx"],
    )
    book, today = saved_defaults(json.dumps(then)).book, shipped()
    assert book.house.tries == "party"
    assert book.numbers.surprise_in_6 == 3
    assert book.system.loyalty == {3: 5}
    assert book.house.steps == today.house.steps
    assert book.system.saves == today.system.saves
    assert book.reactions == today.reactions
