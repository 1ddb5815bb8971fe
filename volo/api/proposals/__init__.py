"""The API under a token, which puts work on the desk."""
