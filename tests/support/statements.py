"""Each test has a new SQLite engine, which would compile all its statements anew."""

from sqlalchemy import event


class Statements(dict):
    """SQLAlchemy's key begins with the engine's own dialect, though the dialects of these are all alike."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


STATEMENTS = Statements()


def share_statements(engine):
    @event.listens_for(engine, "engine_connect")
    def share(connection):
        connection.execution_options(compiled_cache=STATEMENTS)
