"""Choosing records and changes, alike on pages and in downloads, feeds, the API and MCP."""
