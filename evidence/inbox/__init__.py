"""The inbox: reading watches and files into leads, and putting those in order. `evidence/acts` does the writing."""
