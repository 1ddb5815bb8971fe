"""A record as readers see it, in full and as a line in a list."""
