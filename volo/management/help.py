"""What `volo help` says. Django would list some sixty commands by app, with no word on any."""

from django.core.management import ManagementUtility

SECTIONS = {
    "Serving": {
        "serve": "Serve the site. The first run loads the starter and makes an account",
        "mcp": "Serve the register to AI assistants, over the Model Context Protocol",
    },
    "Bringing work in": {
        "import_sources": "Add sources from a reference manager's export",
        "import_records": "Add records from a spreadsheet, as drafts",
        "import_assessments": "Put assessment drafts on the desk, from JSON or TOML files",
        "load_starter": "Offer what is new in the starter register, as drafts",
    },
    "The inbox": {
        "add_watch": "Watch a feed, or a search of arXiv or OpenAlex",
        "fetch_leads": "Read every watch, and rank the inbox",
        "import_leads": "Add leads from a reference manager's export or a table",
    },
    "The catalogue": {
        "import_catalogue": "Load every occupation, with its pay, outlook and studies' estimates",
        "import_onet": "Load one release of the O*NET database",
        "import_figures": "Load one file of figures on jobs, pay, projections or exposure",
    },
    "Upkeep": {
        "upkeep": "Run whichever regular jobs are due. Give it one hourly timer",
        "check_sources": "Look for dead links, archive copies and retractions",
        "copy_sources": "Keep a private copy of each cited source, and notice when one changes",
        "send_digests": "Mail each follower what is new to them, at most once a week",
        "backup": "Copy the whole database to one file, drafts and accounts included",
        "restore": "Bring a backup back, on SQLite or PostgreSQL",
        "export_register": "Write the public register as a data package",
        "rebuild_search": "Rebuild the search index, after rows were written behind VOLO's back",
    },
    "Accounts": {
        "createsuperuser": "Make an account with every right",
        "changepassword": "Set an account's password, and end its cool-off",
    },
}


class CommandLine(ManagementUtility):
    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only or "--all" in self.argv:
            return super().main_help_text(commands_only)
        volo = self.prog_name
        lines = [f"Usage: {volo} COMMAND [OPTIONS]"]
        for title, commands in SECTIONS.items():
            lines += ["", title, *(f"  {name:20}{summary}" for name, summary in commands.items())]
        more = f"'{volo} help COMMAND' gives its options. '{volo} help --all' lists Django's commands too."
        return "\n".join([*lines, "", more])
