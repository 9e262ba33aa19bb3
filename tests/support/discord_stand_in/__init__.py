"""A stand-in for Discord's Gateway and REST API on loopback, written from Discord's developer docs.

``server.Discord`` is the whole, ``users.User`` acts, and ``interactions.Reply`` is what they then see.
"""
