"""House rules and the calendar."""
