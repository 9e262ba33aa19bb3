"""Joined marches, guests, and armies that have lost their home."""
