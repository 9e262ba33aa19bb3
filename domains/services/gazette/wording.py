"""What stands in the place of a gazette, or beside it."""

NOT_YET = "The gazette comes out when the month closes."
HELD = "A GM is still at work on this month’s gazette."
KNOWN_NEWS = "News of hidden domains, which the gazette leaves out."
