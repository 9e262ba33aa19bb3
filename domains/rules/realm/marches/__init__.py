"""Armies on the road."""
