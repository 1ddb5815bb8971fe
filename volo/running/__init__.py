"""Serving the site and keeping it safe, fresh and backed up."""
