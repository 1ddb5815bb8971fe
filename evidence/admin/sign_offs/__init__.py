"""Signing off: the queue of what no person has reviewed, its screen, and the list of sign-offs."""

from evidence.admin.sign_offs import model_admin
