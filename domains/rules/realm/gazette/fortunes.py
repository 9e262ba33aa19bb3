"""How a player's own domain has fared while they were away."""

from domains.rules.realm.domain import Status
from domains.rules.realm.gazette.grammar import listed, sentence

_ENDS = {Status.USURPED: "rebels now rule there", Status.RAZED: "only ruins are left"}


def fortune(name: str, siz: tuple[int, int], treasury: tuple[int, int], status: str) -> str:
    """Each pair is then and now. The past tense is right for any name."""
    (was, now), (had, has) = siz, treasury
    size = (
        f"{'grew' if now > was else 'shrank'} from SIZ {was} to {now}"
        if now != was
        else f"stayed at SIZ {now}"
    )
    money = f"{'rose' if has > had else 'fell'} by {abs(has - had):,}s to" if has != had else "still holds"
    parts = [f"{name} {size}", f"the treasury {money} {has:,}s", _ENDS.get(Status(status))]
    return sentence(
        listed([part for part in parts if part]).replace(" and the treasury", ", and the treasury")
    )
