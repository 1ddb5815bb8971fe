"""Finding a job by name, and searching the register."""
