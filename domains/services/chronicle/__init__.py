"""The public news, and people's notes."""
