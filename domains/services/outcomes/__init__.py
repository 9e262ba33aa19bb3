"""Outcomes: making them happen now, dating them for a later close, and seeing them beforehand."""
