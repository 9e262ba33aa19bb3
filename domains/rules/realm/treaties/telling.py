"""Writing of a treaty in the journal: to the rulers of each party and, if it is public, to everybody."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Concatenate

from domains.rules.realm.domain import Domain, Mention
from domains.rules.realm.journal.clerk import Clerk
from domains.rules.realm.journal.events import Facts, Told
from domains.rules.realm.treaties.state import Treaty
from domains.rules.realm.treaties.terms import Role, TreatyTerms


class Teller:
    def __init__(self, treaty: Treaty, domains: Mapping[str, Domain], clerk: Clerk, reason: str = "") -> None:
        """``reason`` stands beside each line."""
        self._treaty, self._clerk, self._reason = treaty, clerk, reason
        self._parties = {role: domains[treaty.party(role)] for role in Role}

    def parties(
        self,
        news: Callable[Concatenate[Mention, Mention, TreatyTerms, bool, Facts], Told],
        *facts: Facts.args,
        **more: Facts.kwargs,
    ) -> None:
        for role, own in self._parties.items():
            named = {each: it.mention for each, it in self._parties.items()}
            named[role] = replace(own.mention, hidden=False)
            terms, secret = self._treaty.terms, self._treaty.secret
            told = news(named[Role.PROPOSER], named[Role.ADDRESSEE], terms, secret, *facts, **more)
            self._clerk.note(own, told, other=self._parties[role.other], reason=self._reason)

    def everybody(
        self,
        subject: Role,
        news: Callable[Concatenate[str, str, TreatyTerms, Facts], Told],
        *facts: Facts.args,
        **more: Facts.kwargs,
    ) -> None:
        """Of a secret treaty or a mere proposal, nobody hears."""
        if self._treaty.in_force and not self._treaty.secret:
            one, other = self._parties[subject], self._parties[subject.other]
            told = news(one.name, other.name, self._treaty.terms, *facts, **more)
            self._clerk.note(one, told, other=other, reason=self._reason)
