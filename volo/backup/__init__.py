"""Everything in the database, to one file and back.

A backup is a zip of a manifest and a plain SQLite database, whichever database it was taken from. The zip's checksums
show damage. The database knows its own migrations, so a later release opens it by migrating it like any other.
"""
