"""Outcomes: the one vocabulary for what can befall a domain, now or at a later close."""
