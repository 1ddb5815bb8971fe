"""What readers send in: reports of errors, suggested sources, and requests for an occupation or to follow one."""
