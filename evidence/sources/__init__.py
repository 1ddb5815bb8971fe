"""A source's own logic: which document it is, and whether it is still there and unretracted."""
