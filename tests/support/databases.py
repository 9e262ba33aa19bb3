"""Which databases a long walk runs on."""

import os

import pytest

_POSTGRES = [pytest.param("postgres", marks=pytest.mark.postgres)]

#: For a walk whose services other tests try on both databases. MARGRAVE_TEST_BOTH=1 adds PostgreSQL.
on_both_if_asked = pytest.mark.parametrize(
    "backend", ["sqlite", *(_POSTGRES if os.environ.get("MARGRAVE_TEST_BOTH") else [])]
)
