"""Sieges that last: reading them, choosing in them, their odds and their battles, and stores."""
