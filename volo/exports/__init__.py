"""The register as files: spreadsheets, feeds and the bundle."""
