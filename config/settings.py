"""Settings, from the environment or `.env`, and the token that `tenfoot run` saved."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from platformdirs import user_config_path, user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from rules.errors import Refusal

UPLOAD_LIMIT_MIB = 100


def token_file() -> Path:
    return user_config_path("tenfoot", appauthor=False) / "token.env"


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('tenfoot', appauthor=False) / 'tenfoot.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TENFOOT_", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    database_url: str = Field(default_factory=_default_database_url, repr=False)
    upload_limit_mib: int = Field(UPLOAD_LIMIT_MIB, ge=1)
    commands: Literal["all", "basics"] = "all"
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

    @field_validator("commands", mode="before")
    @classmethod
    def _in_any_case(cls, value: str) -> str:
        return value.strip().lower()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_into_list(cls, value: Any) -> Any:
        return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids and not set(self.shard_ids) <= set(range(self.shard_count or 0)):
            raise Refusal(
                "TENFOOT_SHARD_IDS needs TENFOOT_SHARD_COUNT, and each id must be below it, from 0."
            )
        return self


def read_settings() -> Settings:
    try:
        return Settings(_env_file=(token_file(), ".env"))
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(f"TENFOOT_{str(fault['loc'][0]).upper()} is wrong. {fault['msg']}.") from None
    except UnicodeDecodeError:
        raise Refusal("The .env file is not UTF-8. Save it again with that encoding.") from None


def save_token(token: str) -> Path:
    """Save the token in a file that only its owner can read, and return that file's path."""
    path = token_file()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with open(path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(f"DISCORD_TOKEN={token}\n")
    return path
