"""Sieges that last: Supplies, each side’s monthly choice, and how they end."""
