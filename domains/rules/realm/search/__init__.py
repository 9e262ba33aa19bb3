"""Finding words in texts, and the index that spares reading them all."""
