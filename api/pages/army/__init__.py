"""A domain's army as a whole, and its units one by one."""
