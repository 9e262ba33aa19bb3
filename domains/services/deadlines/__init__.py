"""When a month closes."""
