"""Money that moves between closes."""
