"""Events and dilemmas: the table, and what is drawn from it."""
