"""Search over all that a member may see."""
