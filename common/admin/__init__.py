"""Base classes that make the stock admin strict about its input and safe for several editors at once."""
