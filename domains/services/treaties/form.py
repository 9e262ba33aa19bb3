"""The form of a treaty's terms, which speaks of "we" and "they"."""

from typing import Literal

from domains.rules.base.fields import Money, Note
from domains.rules.base.refusal import Illegal
from domains.rules.realm.treaties.terms import Fealty, Months, Percent, Role, TreatyTerms, Tribute
from domains.services.core.schemas import Request
from domains.services.treaties.dealing import TreatyDraft
from domains.services.treaties.views import TreatyView

Bond = Literal["none", "peace", "alliance", "liege", "vassal"]
_LIEGES = {"liege": Role.PROPOSER, "vassal": Role.ADDRESSEE}
_PAYERS = {"we": Role.PROPOSER, "they": Role.ADDRESSEE}


class TermsForm(Request):
    bond: Bond = "peace"
    """What we are to be."""
    payer: Literal["nobody", "we", "they"] = "nobody"
    amount: Money | None = None
    percent: Percent | None = None
    months: Months | None = None
    secret: bool = False
    wording: Note = ""

    @classmethod
    def like(cls, treaty: TreatyView, own: Role) -> "TermsForm":
        """The same terms, as that party would propose them."""
        terms, paid = treaty.terms, treaty.terms.tribute
        bond: Bond = "alliance" if terms.alliance else "peace" if terms.peace else "none"
        if terms.fealty:
            bond = "liege" if terms.fealty.liege is own else "vassal"
        return cls(
            bond=bond,
            payer="nobody" if paid is None else "we" if paid.payer is own else "they",
            amount=(paid and paid.amount) or None,
            percent=(paid and paid.percent) or None,
            months=treaty.months,
            secret=treaty.secret,
            wording=treaty.wording,
        )

    def require_payer(self) -> None:
        """For a form that does not hide the figures while nobody is to pay."""
        if self.payer not in _PAYERS and (self.amount or self.percent):
            raise Illegal("Say who pays the tribute.")

    def draft(self) -> TreatyDraft:
        fealty = Fealty(_LIEGES[self.bond]) if self.bond in _LIEGES else None
        terms = TreatyTerms(self.bond != "none", self.bond == "alliance", self._tribute(), fealty)
        return TreatyDraft(terms=terms, months=self.months, secret=self.secret, wording=self.wording)

    def _tribute(self) -> Tribute | None:
        """Figures that are left behind when nobody is to pay are out of sight, and count for nothing."""
        if self.payer not in _PAYERS:
            return None
        if bool(self.amount) == bool(self.percent):
            raise Illegal("Give either a sum or a share of the tax.")
        return Tribute(_PAYERS[self.payer], self.amount or 0, self.percent or 0)
