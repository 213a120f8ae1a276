import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.main import app

FIXTURES = Path(__file__).parents[2] / "fixtures"
LOG = (FIXTURES / "log-1.jsonl").read_text("utf-8").splitlines()
SEALED = next(place for place, line in enumerate(LOG) if '"salt"' in line and '"sides"' in line)


def run(*args):
    result = CliRunner().invoke(app, list(map(str, args)))
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result.exit_code, result.output


def changed(place, **fields):
    entry = {key: value for key, value in (json.loads(LOG[place]) | fields).items() if value is not None}
    return [*LOG[:place], json.dumps(entry), *LOG[place + 1 :]]


def test_check(tmp_path):
    status, said = run("check", FIXTURES / "house-rules-1.yaml", FIXTURES / "forest.csv")
    assert status == 0
    assert "Table `forest` is new" in said
    assert "`tries`: `player` → `party`" in said
    (tmp_path / "bad.yaml").write_text("version: 1\nsetings:\n")
    status, said = run("check", tmp_path / "bad.yaml")
    assert status == 1
    assert said == "Line 2: A house-rules file has no key `setings`. Did you mean `settings`?\n"
    assert run("check", tmp_path / "none.yaml")[0] == 1


@pytest.mark.parametrize(
    ("name", "first_line"),
    [
        ("mill.md", "4 rooms, 2 creatures, 2 traps, 1 table"),
        ("mill.txt", "4 rooms, 2 creatures, 0 traps, 1 table"),
        ("tables.md", "Good to import."),
    ],
)
def test_check_tells_a_key_from_tables(name, first_line):
    status, said = run("check", FIXTURES / name)
    assert status == 0
    assert said.splitlines()[0] == first_line


def test_check_is_told_where_it_could_be_either(tmp_path):
    (path := tmp_path / "a.txt").write_text("1. A dry well.\n2. A bare hall.\n")
    assert run("check", path)[1].startswith("Good to import.")
    assert run("check", "--key", path)[1].startswith("2 rooms")


@pytest.mark.parametrize(
    ("lines", "status", "said"),
    [
        (LOG, 0, f"#1 to #{len(LOG)} are all here"),
        (["\ufeff" + LOG[0], "", *(line + "\r" for line in LOG[1:])], 0, "are all here"),
        (LOG[1:], 1, "#1 is missing"),
        (LOG[:3] + LOG[6:], 1, "#4 to #6 are missing"),
        (LOG[:-1], 1, f"#{len(LOG)} is missing"),
        (LOG[:4] + LOG[3:], 1, "#4 is repeated"),
        (changed(SEALED, total=99), 1, "does not match"),
        (changed(SEALED, dice=[]), 1, "does not match"),
        (changed(SEALED, salt=None), 1, "does not match"),
        (changed(SEALED, seal=None), 1, "does not match"),
        (["number,kind"], 1, "Line 1"),
        ([], 1, "no entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_verify(tmp_path, lines, status, said):
    path = tmp_path / f"tenfoot-log-1-{len(LOG)}.jsonl"
    path.write_text("\n".join(lines), "utf-8")
    found_status, output = run("verify", path)
    assert said in output
    assert found_status == status


def test_backup_needs_a_database_and_move_fills_postgres(tmp_path, monkeypatch, request):
    monkeypatch.setenv("TENFOOT_DATABASE_URL", f"sqlite:///{tmp_path}/old.db")
    assert "no database" in run("backup", tmp_path / "copy.db")[1]
    assert list(tmp_path.iterdir()) == []
    shutil.copy(FIXTURES / "database-1.db", tmp_path / "old.db")
    assert f"{len(LOG)} entries" in run("move", request.getfixturevalue("postgres"))[1]
