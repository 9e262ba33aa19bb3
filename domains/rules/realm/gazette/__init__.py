"""The public news as prose: the gazette of a month, and the story of many. It uses no dice and no id."""
