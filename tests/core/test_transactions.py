import pytest
from sqlalchemy.exc import InvalidRequestError


@pytest.mark.parametrize("kind", ["reading", "writing"])
def test_a_transaction_that_has_ended_takes_no_new_connection(database, kind):
    with getattr(database, kind)() as db:
        db.connection()
    with pytest.raises(InvalidRequestError, match="permanently closed"):
        db.connection()
    assert database.engine.pool.checkedout() == 0
