"""One thing on the desk. Each feature makes its own, and ``sources`` lists the features."""

from datetime import datetime

from pydantic import computed_field

from domains.services.core.schemas import View


class DeskItem(View):
    kind: str
    """What sort of thing it is, such as `march` or `petition`."""
    subject_id: str
    """The id of that march, petition or other thing."""
    text: str
    """One sentence that says what waits."""
    since: datetime
    """When it began to wait."""
    path: str
    """The thing's own page, after the campaign's address."""
    domain_id: str | None = None
    urgent: bool = False
    """The game stands still until it is settled."""
    optional: bool = False
    """It needs no answer: a GM may step in, and the game goes on if none does."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def id(self) -> str:
        """The desk's page shows it first when given this as `item`."""
        return f"{self.kind}-{self.subject_id}"
