"""Units, refits and offers in words."""

from domains.rules.base.wording import listed, money, plural
from domains.services.army.armoury import RefitQuote
from domains.services.army.views import Army, OfferView, UnitView

NO_SUCH_UNIT = "There is no such unit in this domain."
NO_SUCH_OFFER = "This offer is no longer open."


def kit(it: UnitView) -> str:
    return ", ".join(it.kit) or ("no kit" if it.traits else "unarmed")


def unit(it: UnitView) -> str:
    return f"{plural(it.count, it.tier)}, {kit(it)}"


def refit(quote: RefitQuote) -> str:
    lost = f" It lays down {listed(quote.laid_down)}, which brings nothing." * bool(quote.laid_down)
    return f"It would carry {listed(quote.kit) or 'nothing'}, for {money(quote.price)}.{lost}"


def offer(it: OfferView) -> str:
    return f"{'From' if it.incoming else 'To'} {it.domain}: {it.goods}."


def changed(army: Army) -> str:
    return " ".join(army.told) or "Nothing was changed."
