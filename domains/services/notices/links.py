"""Links to a campaign, for those who read of it somewhere else."""

import re
from urllib.parse import urlsplit

_THIS_MACHINE = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?")


def campaign_link(origin: str, campaign_id: str) -> str | None:
    """None if it would lead each reader to their own machine."""
    at_home = _THIS_MACHINE.fullmatch(urlsplit(origin).hostname or "")
    return None if at_home else f"{origin}/campaigns/{campaign_id}"
