"""Constraints, the lock, and two ways round the ORM's overhead."""
