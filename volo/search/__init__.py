"""Full-text search of the register and, in `job_titles`, finding a job by name."""
