"""What every public view shares: addresses, query parameters and paging."""
