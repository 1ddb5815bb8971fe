"""Reading files as people save them, and running an import all or nothing."""
