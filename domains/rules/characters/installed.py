"""Finds the systems: every module or folder of this package that has a ``SYSTEM``."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache

from domains.rules import characters
from domains.rules.characters.models import Sheet, parse
from domains.rules.characters.system import AnySystem
from domains.rules.refusal import row

DEFAULT_SYSTEM = "itdr"


@cache
def installed() -> Mapping[str, type[AnySystem]]:
    modules = (
        importlib.import_module(f"{characters.__name__}.{found.name}")
        for found in pkgutil.iter_modules(characters.__path__)
    )
    return {module.SYSTEM.name: module.SYSTEM for module in modules if hasattr(module, "SYSTEM")}


def system_class(name: str) -> type[AnySystem]:
    return row(installed(), name, "system")


def read_sheet(system: str, given: object) -> Sheet:
    """A stored or entered sheet, from decoded JSON."""
    return parse(system_class(system).sheet_model, given)
