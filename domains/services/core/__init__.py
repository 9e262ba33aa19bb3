"""What every service stands on: the seat, the transaction, sight and idempotency."""
