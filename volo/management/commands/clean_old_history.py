from simple_history.management.commands import clean_old_history

from volo.management.guarded import RewritesHistory


class Command(RewritesHistory, clean_old_history.Command):
    pass
