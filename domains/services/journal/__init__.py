"""Events, the ledger and the history."""
