"""The host's settings, from ``MARGRAVE_*`` environment variables. docs/hosting.md lists them."""

import re
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from domains.services.core.server import DAILY_BACKUPS, BotSettings

DISCORD_API, DISCORD_GATEWAY = "https://discord.com/api/v10", "wss://gateway.discord.gg/"
_FULL_PATH = "sqlite:////path/to/file.db (four slashes; on Windows, sqlite:///C:/path/to/file.db)"


def data_folder() -> Path:
    return user_data_path("margrave", appauthor=False)


def _sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def _require_its_folder(file: Path) -> None:
    """With a slash too few, a full path is a relative one. Making its folders would start an empty game."""
    if not file.is_absolute() and not file.parent.is_dir():
        raise ValueError(
            f"names the relative path {file}, and there is no folder {file.parent.resolve()}. "
            f"Give a full path, as in {_FULL_PATH}"
        )


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MARGRAVE_", env_ignore_empty=True)

    database_url: str = Field(default_factory=lambda: _sqlite_url(data_folder() / "margrave.db"), repr=False)
    host_token: SecretStr | None = None
    #: By default, ``backups`` beside a SQLite file, or in the data folder.
    backup_folder: Path | None = None
    #: How many daily backups are kept. 0 takes none.
    daily_backups: int | None = Field(default=None, ge=0, le=10_000)
    #: Where players reach the server. Links are made from it, and with https cookies are Secure.
    public_url: str | None = None
    #: Origins besides Discord's to which a GM may point a webhook, separated by commas.
    webhook_origins: str = ""
    #: With it, ``margrave serve`` runs the Discord bot.
    discord_token: SecretStr | None = None
    #: These two name a stand-in for Discord.
    discord_api: str = Field(default=DISCORD_API, pattern=r"^https?://\S+$")
    discord_gateway: str = Field(default=DISCORD_GATEWAY, pattern=r"^wss?://\S+$")

    @property
    def bot(self) -> BotSettings | None:
        token = self.discord_token.get_secret_value().strip() if self.discord_token else ""
        return BotSettings(token, self.discord_api.rstrip("/"), self.discord_gateway) if token else None

    @property
    def daily_backups_kept(self) -> int:
        """PostgreSQL's need its client programs, so they are taken only when asked for."""
        if self.daily_backups is not None:
            return self.daily_backups
        return DAILY_BACKUPS if self.database_url.startswith("sqlite") else 0

    @property
    def allowed_origins(self) -> tuple[str, ...]:
        return tuple(filter(None, (each.strip().rstrip("/") for each in self.webhook_origins.split(","))))

    @field_validator("discord_gateway")
    @classmethod
    def _both_or_neither(cls, gateway: str, others: ValidationInfo) -> str:
        """With one alone, half of what is meant for a stand-in would go to Discord."""
        api = others.data.get("discord_api")
        if api and (api == DISCORD_API) != (gateway == DISCORD_GATEWAY):
            raise ValueError("must be set together with MARGRAVE_DISCORD_API, or neither of them")
        return gateway

    @field_validator("public_url")
    @classmethod
    def _an_origin(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(r"https?://[^\s/?#@]+/?", url):
            raise ValueError("must be an address without a path, such as https://marches.example")
        return url and url.removesuffix("/")

    @field_validator("database_url")
    @classmethod
    def _supported(cls, url: str) -> str:
        url = url.replace("postgres://", "postgresql://", 1)
        try:
            parsed = make_url(url)
        except (ArgumentError, ValueError):
            parsed = None
        backend = parsed.get_backend_name() if parsed else None
        if parsed and backend == "sqlite" and parsed.database and parsed.database != ":memory:":
            _require_its_folder(Path(parsed.database))
        elif backend != "postgresql":
            raise ValueError(f"must be {_FULL_PATH} or postgresql://user:password@host/database")
        return url
