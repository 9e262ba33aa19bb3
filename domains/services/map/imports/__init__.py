"""A map from a file or a seed: reading it, previewing it, and putting it in place."""
