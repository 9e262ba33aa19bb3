"""A domain at a glance, and the GM's corrections."""
