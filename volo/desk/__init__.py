"""The admin's front page and menu."""
