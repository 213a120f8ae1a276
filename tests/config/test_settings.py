import pytest

from config.settings import read_settings
from rules.errors import Refusal


@pytest.fixture(autouse=True)
def _alone(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("config.settings.token_file", lambda: tmp_path / "token.env")
    for name in ("DISCORD_TOKEN", "TENFOOT_DATABASE_URL", "TENFOOT_SHARD_COUNT", "TENFOOT_SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)


def test_a_dotenv_from_notepad_is_read_and_its_secrets_are_masked(tmp_path):
    lines = (
        "DISCORD_TOKEN=abc.def",
        "TENFOOT_SHARD_COUNT=4",
        "TENFOOT_SHARD_IDS=0, 2",
        "TENFOOT_DATABASE_URL=postgresql://a:pw1@h/d",
    )
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    settings = read_settings()
    assert settings.token.get_secret_value() == "abc.def"
    assert settings.shard_ids == [0, 2]
    assert "abc.def" not in repr(settings)
    assert "pw1" not in repr(settings)


@pytest.mark.parametrize(("count", "ids"), [("", "0"), ("2", "2"), ("two", ""), ("2", "x")])
def test_wrong_shards_are_named(monkeypatch, count, ids):
    monkeypatch.setenv("TENFOOT_SHARD_COUNT", count)
    monkeypatch.setenv("TENFOOT_SHARD_IDS", ids)
    with pytest.raises(Refusal, match="TENFOOT_SHARD"):
        read_settings()
