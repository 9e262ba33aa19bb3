"""Ordering marches, answering them and reading them."""
