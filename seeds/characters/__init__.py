"""The tables of the character systems, one file each."""
