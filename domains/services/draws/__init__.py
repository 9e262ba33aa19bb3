"""Events that are drawn for a close, what the GMs can do to them, and hooks for the table."""
