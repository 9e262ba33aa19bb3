"""The few marks that a reply sets before the services' words. Each is blank if its words are."""

from collections.abc import Iterable

from domains.services.notices.discord import escaped, plain


def lines(*texts: object) -> str:
    """Those that are not blank, one below the other."""
    return "\n".join(str(each) for each in texts if each)


def done(text: str) -> str:
    return f"✅ {escaped(text)}" if text else ""


def warning(text: str | None) -> str:
    return f"⚠️ {escaped(text)}" if text else ""


def bold(text: str) -> str:
    return f"**{plain(text)}**" if text else ""


def small(text: str) -> str:
    return f"-# {plain(text)}" if text else ""


def figures(named: Iterable[tuple[str, str]]) -> str:
    return " · ".join(f"{label} {bold(figure)}" for label, figure in named)
