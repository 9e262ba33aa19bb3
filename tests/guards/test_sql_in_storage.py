"""A service can write SQL without importing SQLAlchemy, through a session, a table or a row's class."""

import ast
from pathlib import Path

import pytest

SERVICES = Path(__file__).parents[2] / "domains" / "services"
_RUNNING = {"connection", "exec", "exec_driver_sql", "execute", "query", "scalar", "scalars"}
_BUILDING = {"c", "filter_by", "in_", "is_", "is_not", "not_in", "order_by", "select", "where", "__table__"}


def sql_in(source: str) -> list[str]:
    return [ast.unparse(node) for node in ast.walk(ast.parse(source)) if _is_sql(node)]


def _is_sql(node: ast.AST) -> bool:
    match node:
        case ast.Name("table_of" | "all_tables"):
            return True
        case ast.Attribute(ast.Name(owner), name) if owner.endswith("Row") and not name.startswith("model_"):
            return True
        case ast.Attribute(ast.Name("np")):
            return False
        case ast.Attribute(_, name):
            return name in _RUNNING | _BUILDING
    return False


def test_no_service_holds_a_statement_or_a_column_expression():
    sources = {str(file.relative_to(SERVICES)): file.read_text("utf-8") for file in SERVICES.rglob("*.py")}
    assert sources
    assert {name: found for name, source in sources.items() if (found := sql_in(source))} == {}


@pytest.mark.parametrize(
    "source", ["seat.db.exec(statement)", "DOMAINS.c.hidden", "MemberRow.id == key", "table_of(MemberRow)"]
)
def test_each_way_of_writing_sql_is_noticed(source):
    assert sql_in(source)
