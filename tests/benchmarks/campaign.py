"""Campaigns to measure on, made by the real services from a seed."""

from dataclasses import dataclass, replace

from domains.rules.battle.troops import Tier, Unit
from domains.rules.realm.domain import Domain, Holdings, Revolt
from domains.rules.realm.economy.orders import Focus, Order
from domains.services.campaigns.founding import NewCampaign, found_campaign
from domains.services.core.server import Server
from domains.services.core.transactions import writing
from domains.services.domains.editing import add_domains
from domains.services.members.membership import NewMember, add_member
from domains.services.months.close import close
from domains.services.orders.intake import LARGEST_BATCH, Submission, place_orders
from domains.storage.database import Database
from domains.storage.migrate import migrate
from domains.storage.queries.domains import DOMAINS, load_domains, update_domains
from domains.storage.tables.base import new_id
from seeds.events import stock_events
from seeds.rulebook import standard_rulebook

KITS = [("spear", "shield"), ("bow",), ("halberd", "light armour"), ("horse", "lance"), ("musket",), ()]


@dataclass
class Campaign:
    server: Server
    id: str
    gm_token: str
    domains: list[Domain]
    #: The token of whoever rules each of the first domains.
    tokens: list[str]

    def order_all(self, month, focuses):
        caller = self.server.operator()
        sent = [Submission(caller, d.id, month, Order(f)) for d, f in zip(self.domains, focuses, strict=True)]
        for start in range(0, len(sent), LARGEST_BATCH):
            place_orders(self.server, sent[start : start + LARGEST_BATCH])

    def prepare(self, month, chance):
        """Every domain gets its SIZ and troops back and an order, so that a later month is no less work."""
        with writing(self.server.operator(), self.id) as seat:
            now = load_domains(seat.db, DOMAINS.c.campaign_id == self.id)
            update_domains(
                seat.db, self.id, (replace(each, treasury=now[each.id].treasury) for each in self.domains)
            )
        self.order_all(month, random_focuses(chance, len(self.domains)))

    def stir_up(self, domain_id):
        """The id of a revolt too small to win."""
        with writing(self.server.operator(), self.id) as seat:
            domain, revolt = seat.domain(domain_id), Revolt("r0", seat.campaign.month, 10)
            update_domains(
                seat.db, self.id, [replace(domain, holdings=replace(domain.holdings, revolts=(revolt,)))]
            )
        return revolt.id

    @property
    def players(self):
        """Each player's domain id and token."""
        return [(domain.id, token) for domain, token in zip(self.domains, self.tokens, strict=False)]

    def close(self, month):
        close(self.server.caller(self.gm_token), self.id, month)


def open_server(folder, url=None):
    database = Database(url or f"sqlite:///{folder / 'margrave.db'}")
    migrate(database, folder / "backups")
    return Server(database, standard_rulebook(), folder / "backups", stock_events=stock_events)


def random_domains(chance, count):
    return [
        Domain(new_id("domain"), f"Domain {n:05}", chance.randint(1, 12), chance.randrange(50_000))
        for n in range(count)
    ]


def unit_id(domain_id, place=0):
    """No two units of a campaign share one, since a conquest brings those of two domains together."""
    return f"u{domain_id}{place}"


def garrisoned(chance, domain):
    def company(place):
        tier, heads, kit = chance.choice(list(Tier)), chance.randint(10, 600), chance.choice(KITS)
        return Unit(unit_id(domain.id, place), f"Company {place}", tier, heads, kit)

    units = tuple(map(company, range(chance.randint(1, 6))))
    return replace(domain, holdings=Holdings(units=units))


def random_focuses(chance, count):
    return chance.choices([Focus.TAXATION, Focus.GROWTH], k=count)


def found(server, domains, players=0, preset="book"):
    host = server.operator()
    campaign = found_campaign(host, NewCampaign(name="Measured", preset=preset))
    seats = [add_member(host, campaign.id, NewMember(name=f"Player {n}")) for n in range(players)]
    with writing(host, campaign.id) as seat:
        add_domains(
            seat, [(domain, [each.id for each in seats[n : n + 1]]) for n, domain in enumerate(domains)]
        )
    return Campaign(server, campaign.id, campaign.gm_token, domains, [each.token for each in seats])
