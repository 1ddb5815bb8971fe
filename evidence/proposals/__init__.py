"""What a program may know of the work that it has proposed."""
