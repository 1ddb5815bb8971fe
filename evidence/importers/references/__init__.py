"""Sources from a reference manager's export: RIS, BibTeX, BibLaTeX, CSL-JSON or a table."""

from evidence.importers.references.loading import import_references, read_references
