"""What every page is built from."""

from api.pages.toolkit.slots import DeskForm, File, Group, Panel, Slot, Tab
from api.pages.toolkit.visit import CAMPAIGN, DOMAIN, At, AtCampaign, AtDomain

__all__ = [
    "CAMPAIGN",
    "DOMAIN",
    "At",
    "AtCampaign",
    "AtDomain",
    "DeskForm",
    "File",
    "Group",
    "Panel",
    "Slot",
    "Tab",
]
