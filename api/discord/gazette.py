"""The latest gazette, and earlier ones."""

from api.discord.reports import Month, other_months
from api.discord.toolkit import At, Button, Reply, bold, command, escaped, lines, paged, plain, small
from domains.services.gazette import wording
from domains.services.gazette.reading import get_gazette


@command("gazette", "Read the news of the last month")
def gazette(at: At, month: Month = None, page: int | None = None) -> Reply:
    last = at.campaign.month - 1
    it = get_gazette(at.caller, at.campaign.id, month or max(last, 1))
    known = [f"\n{small(wording.KNOWN_NEWS)}", *(f"- {escaped(each)}" for each in it.known_news)]
    text = lines(
        small(f"{it.month_name} · Month {it.month}"),
        bold(it.headline) or plain(wording.HELD),
        escaped("\n\n".join(it.paragraphs)),
        *(known if it.known_news else ()),
    )
    turn = Button("", gazette, {"month": it.month}, lasting=True)
    return paged(text, page, turn, other_months(gazette, it.month, last))
