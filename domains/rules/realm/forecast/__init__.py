"""Forecasts and advice, from the same steps that close a month."""
