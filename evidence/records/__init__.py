"""A record's own logic: snapshots, comparing them, and what review questions."""
