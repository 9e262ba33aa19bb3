"""Finds the systems: every module or folder in ``systems`` that has a ``SYSTEM``."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache

from domains.rules.base.refusal import row
from domains.rules.characters import systems
from domains.rules.characters.models import Sheet, parse
from domains.rules.characters.system import AnySystem

DEFAULT_SYSTEM = "itdr"


@cache
def installed() -> Mapping[str, type[AnySystem]]:
    modules = (
        importlib.import_module(f"{systems.__name__}.{found.name}")
        for found in pkgutil.iter_modules(systems.__path__)
    )
    return {module.SYSTEM.name: module.SYSTEM for module in modules if hasattr(module, "SYSTEM")}


def system_class(name: str) -> type[AnySystem]:
    return row(installed(), name, "system")


def read_sheet(system: str, given: object) -> Sheet:
    """A stored or entered sheet, from decoded JSON."""
    return parse(system_class(system).sheet_model, given)
