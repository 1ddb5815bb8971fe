"""What readers send in: reports of errors, and requests for an occupation."""
