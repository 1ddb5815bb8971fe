"""How many records, tasks and jobs there are of each kind."""
