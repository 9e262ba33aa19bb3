"""What every page is built from."""

from api.pages.toolkit.slots import Asset, Decision, Decisions, File, Group, Panel, Slot, Tab
from api.pages.toolkit.visit import (
    CAMPAIGN,
    DOMAIN,
    At,
    AtCampaign,
    AtDomain,
    CampaignVisit,
    DomainVisit,
    Visit,
)

__all__ = [
    "CAMPAIGN",
    "DOMAIN",
    "Asset",
    "At",
    "AtCampaign",
    "AtDomain",
    "CampaignVisit",
    "Decision",
    "Decisions",
    "DomainVisit",
    "File",
    "Group",
    "Panel",
    "Slot",
    "Tab",
    "Visit",
]
