"""A whole campaign as one file, and putting a finished campaign away."""
