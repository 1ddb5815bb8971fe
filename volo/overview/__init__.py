"""The whole picture: counts of what is on file, each with the address of exactly what it counts."""
