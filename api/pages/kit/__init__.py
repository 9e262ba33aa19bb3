"""What every page is built from."""

from api.pages.kit.slots import Asset, Decision, Decisions, File, Group, Panel, Slot, Tab
from api.pages.kit.visit import (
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
