"""What makes the site its publisher's own: its name and logo, its standing pages and its followers."""
