"""The pages of treaties."""
