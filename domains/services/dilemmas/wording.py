"""A dilemma in words."""

from domains.rules.base.wording import money
from domains.services.dilemmas.views import DilemmaView, OptionView

NONE = "No dilemma waits for an answer."
SETTLED = "That dilemma has been settled. The report tells what came of it."
WITHDRAWN = "The answer is withdrawn, so the default applies."


def price(option: OptionView) -> str:
    return f"Costs {money(option.price)}" if option.price else "No price"


def no_result(option: OptionView) -> str:
    return f"Nothing {'else ' * bool(option.price)}is known to come of it."


def shortfall(dilemma: DilemmaView, option: OptionView) -> str:
    """Of an option that is not affordable."""
    if option.price <= dilemma.treasury:
        return "No price can be paid under siege."
    return f"The treasury will hold only {money(dilemma.treasury)}, as things stand."


def standing(dilemma: DilemmaView, changeable: bool) -> str:
    if dilemma.answer:
        chosen = dilemma.options[dilemma.answer - 1]
        paid = f", for {money(chosen.price)}" if chosen.price else ""
        return f"{dilemma.answered_by} chose {chosen.label}{paid}. It is carried out at the close."
    if changeable:
        until = f"You can change your answer until month {dilemma.month} closes."
        return f"{until} Without one, the default applies."
    return "With no answer, the default applies."
