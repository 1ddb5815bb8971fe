"""What the database holds for us: constraints, the lock, frozen rows and freshness. Also plain SQL, where it pays."""
