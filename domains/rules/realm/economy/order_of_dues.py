"""The order in which a close settles a domain's own dues, which decides what a short treasury pays."""

from typing import Generic, NamedTuple, TypeVar

Step = TypeVar("Step")


class OrderOfDues(NamedTuple, Generic[Step]):
    """The close and the forecast each give a step for every name, and take the steps in this order.

    Payments between domains are made for the whole world at once, before any of these.
    """

    troops_upkeep: Step
    training: Step
    #: Ruling: the income of structures comes before their upkeep.
    structures_income: Step
    structures_upkeep: Step
    builders: Step
