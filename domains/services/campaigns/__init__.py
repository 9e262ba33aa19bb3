"""Founding a campaign, its settings and its table of domains."""
