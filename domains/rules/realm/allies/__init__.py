"""Joined marches, aid that stays as a garrison, and armies that turn back to retake their home."""
