"""What every page is built from."""

from api.calls import PathId, PathMonth
from api.pages.toolkit.forms import Mistakes
from api.pages.toolkit.slots import DeskForm, File, Group, Panel, Slot, Tab, linked_elsewhere, with_a_map
from api.pages.toolkit.visit import CAMPAIGN, DOMAIN, At, AtCampaign, AtDomain
from domains.services.core.transactions import Who

# To take a request and refuse it.
__all__ = ["CAMPAIGN", "DOMAIN", "At", "AtCampaign", "AtDomain", "Mistakes", "PathId", "PathMonth"]
# To add to the shell.
__all__ += ["DeskForm", "File", "Group", "Panel", "Slot", "Tab", "Who", "linked_elsewhere", "with_a_map"]
