"""Bringing in and keeping.

A roster of 10,000 domains, and a time skip of 120 months in a campaign of 500.
"""

from domains.services.archives.importing import import_campaign
from domains.services.archives.packing import save_archive
from domains.services.backups.copies import take_backup
from domains.services.campaigns.founding import NewCampaign, found_campaign
from domains.services.roster.importing import import_roster
from domains.services.roster.views import ImportOptions
from domains.services.skips.running import NewSkip, skip_months
from domains.services.undo.closes import Undo, undo_skip
from tests.benchmarks.bench import HUGE
from tests.benchmarks.campaign import found, open_server, random_domains
from tests.benchmarks.figures import Table
from tests.benchmarks.samples import roster_csv, roster_rows
from tests.benchmarks.timing import seconds, timed
from tests.support.rosters import workbook


def rosters(bench):
    host = open_server(bench.folder()).operator()
    for kind, data in {"CSV": roster_csv(HUGE), "xlsx": workbook(A=roster_rows(HUGE))}.items():
        campaign = found_campaign(host, NewCampaign(name=kind))
        yield (
            f"Import the roster from {kind}",
            seconds(import_roster, host, campaign.id, data, ImportOptions()),
        )


def ten_years(bench):
    server, file = open_server(bench.folder()), bench.folder() / "campaign.zip"
    host, campaign = server.operator(), found(server, random_domains(bench.chance, 500))
    took, skip = timed(skip_months, host, campaign.id, NewSkip(months=120))
    yield "Skip 120 months", took
    yield "Write the archive", seconds(save_archive, host, campaign.id, file)
    with file.open("rb") as archive:
        yield "Import it under new ids", seconds(import_campaign, host, archive, None)
    yield "Back up", seconds(take_backup, server)
    yield "Undo the skip", seconds(undo_skip, host, campaign.id, skip.id, Undo(reason="Measured"))


def measure(bench):
    yield Table(("What", "Time"), [*rosters(bench), *ten_years(bench)])
