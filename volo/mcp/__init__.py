"""The register for AI assistants, over the Model Context Protocol. Importing its modules needs `volo[mcp]`."""
