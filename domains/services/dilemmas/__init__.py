"""Events that ask the rulers to choose."""
