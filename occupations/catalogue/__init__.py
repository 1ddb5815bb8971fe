"""The O*NET catalogue: reading a release, loading it, and giving each entry a page."""
