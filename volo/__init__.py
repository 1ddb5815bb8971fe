"""The site: settings, public pages, feeds, API and the `volo` command."""
