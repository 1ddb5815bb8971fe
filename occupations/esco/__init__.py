"""ESCO, the European classification; the ISCO groups above it; and the official crosswalk from O*NET codes."""
