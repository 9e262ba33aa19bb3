"""Scheduled events, and all that is coming month by month."""
