"""The picture that a social network or a chat shows for a link to an occupation, a record or a note."""
