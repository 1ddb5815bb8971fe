from simple_history.management.commands import populate_history

from volo.management.guarded import RewritesHistory


class Command(RewritesHistory, populate_history.Command):
    pass
