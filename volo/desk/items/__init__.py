"""What each kind of item in a tray says has happened, and the decisions that it offers."""
