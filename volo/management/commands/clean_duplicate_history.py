from simple_history.management.commands import clean_duplicate_history

from volo.management.guarded import RewritesHistory


class Command(RewritesHistory, clean_duplicate_history.Command):
    pass
