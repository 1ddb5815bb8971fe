"""What makes the site its publisher's own: its name and logo, and its standing pages."""
