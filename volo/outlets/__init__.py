"""The register for programs: API, downloads, feeds and MCP."""
