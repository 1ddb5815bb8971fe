"""The form on which readers report an error."""
