"""Open revolts."""
