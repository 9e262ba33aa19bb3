"""Adding a player or replacing a token, with the invitation that follows, happens wholly or not at all."""

import pytest

from domains.services.accounts import links
from domains.services.members.membership import NewMember
from domains.services.members.newcomers import add_and_invite


@pytest.fixture
def failing_links(monkeypatch):
    def fail(*_args, **_whose):
        raise OSError("The disk is full.")

    monkeypatch.setattr(links, "_issue", fail)


@pytest.mark.usefixtures("failing_links")
def test_nobody_is_added_if_their_invitation_cannot_be_made(server, table):
    before = table.gm.get(f"{table.path}/players")
    with pytest.raises(OSError, match="disk is full"):
        add_and_invite(server.caller(table.gm.token), table.id, NewMember(name="Kit"), None)
    assert table.gm.get(f"{table.path}/players") == before


@pytest.mark.usefixtures("failing_links")
def test_the_old_token_works_if_the_new_invitation_cannot_be_made(server, table):
    with pytest.raises(OSError, match="disk is full"):
        links.replace_token_and_invite(server.caller(table.gm.token), table.id, table.sam.id)
    assert table.sam.get(table.path)["you"]["id"] == table.sam.id
