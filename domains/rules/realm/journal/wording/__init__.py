"""Every type of event, by feature. A function's parameters are its facts, and its result is their wording."""
